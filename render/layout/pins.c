#include "layout/pins.h"

#include "base/printable.h"
#include "model/costs.h"

#define LEAST_HOT_SHARE 0.02

enum {
    MOST_MATCHES = 40 /* functions that are looked at for one without a label */
};

typedef struct candidate {
    fw_frame_id function;
    fw_cost cost;
} candidate;

/* The order of `top`. */
static int compare(gconstpointer left, gconstpointer right, gpointer frames)
{
    const candidate *a = left;
    const candidate *b = right;
    if (a->cost.self != b->cost.self)
        return a->cost.self > b->cost.self ? -1 : 1;
    if (a->cost.total != b->cost.total)
        return a->cost.total > b->cost.total ? -1 : 1;
    return fw_frame_compare(fw_frames_get(frames, a->function), fw_frames_get(frames, b->function));
}

/* A walk of the whole tree, so it is left out where nothing depends on it. `mask` may be NULL. */
static void add_totals(const fw_graph *graph, GArray *candidates, const bool *mask)
{
    const fw_profile *profile = graph->selection->profile;
    for (unsigned i = 0; i < candidates->len; i++) {
        candidate *each = &g_array_index(candidates, candidate, i);
        g_autofree bool *under = fw_nodes_under(profile, each->function);
        for (fw_node_id node = 1; node < profile->tree.count; node++)
            if (under[node] && (!mask || mask[node]))
                each->cost.total += profile->tree.self[graph->selection->column][node];
    }
}

static bool has_tie(const GArray *candidates, unsigned count)
{
    const candidate *all = (const candidate *)candidates->data;
    for (unsigned i = 1; i < MIN(candidates->len, count + 1); i++)
        if (all[i].cost.self == all[i - 1].cost.self)
            return true;
    return false;
}

static void add_hot_spots(fw_graph *graph, unsigned count)
{
    const fw_profile *profile = graph->selection->profile;
    const fw_frames *frames = &profile->frames;
    g_autofree bool *under = graph->function ? fw_nodes_under(profile, graph->function) : NULL;
    g_autofree double *within =
        under ? fw_frame_self_weights(profile, graph->selection->column, under) : NULL;
    g_autofree double *selves = g_new0(double, fw_frames_count(frames));
    double all = 0;
    for (fw_frame_id id = 1; id < fw_frames_count(frames); id++) {
        double self = (within ? within : graph->selves)[id];
        selves[fw_frames_function(frames, id)] += self;
        all += self;
    }

    g_autoptr(GArray) hot = g_array_new(FALSE, FALSE, sizeof(candidate));
    for (fw_frame_id id = 1; id < fw_frames_count(frames); id++)
        if (selves[id] > 0 && selves[id] / all + 1e-12 >= LEAST_HOT_SHARE)
            g_array_append_vals(hot, &(candidate){id, {.self = selves[id]}}, 1);
    g_array_sort_with_data(hot, compare, (gpointer)frames);
    if (has_tie(hot, count)) {
        add_totals(graph, hot, under);
        g_array_sort_with_data(hot, compare, (gpointer)frames);
    }
    for (unsigned i = 0; i < MIN(hot->len, count); i++) {
        candidate spot = g_array_index(hot, candidate, i);
        char *share = g_strdup(fw_format_share(spot.cost.self, graph->whole, 1).text);
        fw_pin pin = {FW_PIN_HOT, (int)i + 1, spot.function,
                      .text = fw_pool_take(graph->pool, share)};
        g_array_append_val(graph->pins, pin);
    }
}

static bool is_pinned(const fw_graph *graph, fw_frame_id function)
{
    for (unsigned i = 0; i < graph->pins->len; i++)
        if (g_array_index(graph->pins, fw_pin, i).function == function)
            return true;
    return false;
}

/* The widest first. */
static void add_matches(fw_graph *graph)
{
    const fw_profile *profile = graph->selection->profile;
    g_autofree double *widths = g_new0(double, fw_frames_count(&profile->frames));
    for (fw_node_id node = 1; node < profile->tree.count; node++) {
        fw_frame_id frame = profile->tree.nodes[node].frame;
        double *width = &widths[fw_frames_function(&profile->frames, frame)];
        *width = graph->is_lit[frame] ? MAX(*width, graph->totals[node]) : *width;
    }
    for (int i = 0; i < MOST_MATCHES; i++) {
        fw_pin pin = {FW_PIN_MATCH, .function = fw_heaviest_frame(&profile->frames, widths),
                      .text = ""};
        if (pin.function == FW_ROOT_FRAME)
            return;
        widths[pin.function] = 0;
        if (!is_pinned(graph, pin.function))
            g_array_append_val(graph->pins, pin);
    }
}

static bool add_note(fw_graph *graph, fw_pattern note, fw_error **error)
{
    const fw_selection *selection = graph->selection;
    bool *matches = FW_POOL_ZEROS(graph->pool, bool, fw_frames_count(&selection->profile->frames));
    fw_pin pin = {FW_PIN_NOTE, .matches = matches,
                  .text = fw_pool_take(graph->pool, fw_printable(note.text))};
    g_array_append_val(graph->pins, pin);
    note.next = NULL;
    return fw_selection_flag_matches(selection, "annotate", &note, matches, error);
}

bool fw_find_pins(fw_graph *graph, fw_error **error)
{
    unsigned count = fw_graph_most_pins(graph);
    if (!graph->diff && !graph->chart && !graph->source)
        add_hot_spots(graph, count);
    if (graph->has_match && count > 0 && !graph->chart)
        add_matches(graph);
    for (const fw_pattern *note = graph->settings.notes; note; note = note->next)
        if (!add_note(graph, *note, error))
            return false;
    return true;
}
