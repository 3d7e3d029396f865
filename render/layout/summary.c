#include "layout/summary.h"

#include "base/printable.h"
#include "layout/view.h"
#include "model/costs.h"
#include "transform/caption.h"
#include "transform/redaction.h"

#include <math.h>

enum {
    HEAVIEST = 5
};

char *fw_graph_caption(const fw_graph *graph, const fw_page_settings *page)
{
    const fw_selection *selection = graph->selection;
    if (page->bare)
        return g_strdup("");
    g_autofree char *totals = fw_caption_totals(selection);
    GString *caption = g_string_new(totals);
    if (selection->profile->tree.self[selection->column][FW_ROOT] > 0) {
        g_autofree char *whole = fw_metric_describe(&selection->metric, graph->whole);
        g_string_append_printf(caption, " · 100%% is %s", whole);
    }
    if (graph->is_lit) {
        g_autofree char *patterns = fw_pattern_list(graph->settings.highlight);
        double lit =
            fw_weight_with_any(&selection->profile->tree, selection->column, graph->is_lit);
        g_string_append_printf(caption, " · %s matches %s",
                               fw_format_share(lit, graph->whole, 1).text,
                               fw_redact(patterns, &selection->settings));
    }
    return g_string_free(caption, FALSE);
}

/* Takes the heaviest function out of `selves`. FW_ROOT_FRAME if none has any weight. */
static fw_frame_id take_heaviest(const fw_frames *frames, double *selves, double *self)
{
    fw_frame_id best = FW_ROOT_FRAME;
    for (fw_frame_id id = 1; id < fw_frames_count(frames); id++)
        if (selves[id] > selves[best] ||
            (best && selves[id] == selves[best] &&
             fw_frame_compare(fw_frames_get(frames, id), fw_frames_get(frames, best)) < 0))
            best = id;
    *self = selves[best];
    selves[best] = 0;
    return best;
}

/* How far each function's self weight really moved, either way. The caller frees the array. */
static double *measure_shifts(const fw_graph *graph)
{
    const fw_profile *profile = graph->selection->profile;
    const fw_diff *diff = graph->diff;
    uint32_t count = fw_frames_count(&profile->frames);
    g_autofree fw_change *changes = g_new0(fw_change, count);
    for (fw_node_id node = 1; node < profile->tree.count; node++)
        fw_figures_add(
            &diff->selves, node,
            &changes[fw_frames_function(&profile->frames, profile->tree.nodes[node].frame)]);

    double *shifts = g_new0(double, count);
    for (fw_frame_id id = 1; id < count; id++)
        if (diff->bars->of_frames[id].self.direction != 0 &&
            fw_clears_bar(diff->bars, changes[id], id, true))
            shifts[id] = fabs(fw_change_scaled(diff->comparison, changes[id], FW_AFTER) -
                              fw_change_scaled(diff->comparison, changes[id], FW_BEFORE));
    return shifts;
}

/* What a ratio is of, if not of the amounts beside it. */
static const char *basis_of(const fw_graph *graph)
{
    if (graph->selection->settings.normalize)
        return " in share";
    return fw_comparison_is_by_samples(graph->diff->comparison) ? " in samples" : "";
}

char *fw_graph_finding(const fw_graph *graph)
{
    const fw_comparison *comparison = graph->diff->comparison;
    const fw_metric *metric = &graph->selection->metric;
    const fw_frames *frames = &graph->selection->profile->frames;
    if (graph->function)
        return NULL;
    g_autofree double *shifts = measure_shifts(graph);
    double shift = 0;
    fw_frame_id function = take_heaviest(frames, shifts, &shift);
    if (function == FW_ROOT_FRAME)
        return NULL;
    fw_change change = fw_diff_self_change(graph->diff, graph->selection->profile, function);

    g_autofree char *name = fw_excerpt(fw_slice_of(fw_frames_get(frames, function)->name));
    g_autofree char *place = fw_frame_short_location(fw_frames_get(frames, function));
    g_autofree char *after = fw_metric_describe(metric, change.weights[FW_AFTER]);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Largest change in self weight: %s%s%s, ", name, *place ? " at " : "",
                    place);
    if (comparison->is_difference) {
        g_autofree char *difference = fw_describe_difference(metric, change);
        return g_string_free(g_string_append(text, difference), FALSE);
    }
    g_string_append_printf(text, "%s to %s",
                           fw_format_value(change.weights[FW_BEFORE], metric->unit).text, after);
    if (change.weights[FW_BEFORE] > 0 && change.weights[FW_AFTER] > 0)
        g_string_append_printf(text, " (%s%s)",
                               fw_format_change(fw_change_ratio(comparison, change)).text,
                               basis_of(graph));
    return g_string_free(text, FALSE);
}

char *fw_graph_description(const fw_graph *graph, const fw_page_settings *page)
{
    const fw_frames *frames = &graph->selection->profile->frames;
    g_autofree double *selves = g_new0(double, fw_frames_count(frames));
    for (fw_frame_id id = 1; id < fw_frames_count(frames); id++)
        selves[fw_frames_function(frames, id)] += graph->selves[id];

    g_autofree char *caption = fw_graph_caption(graph, page);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s%s%s", graph->settings.view->title, *caption ? " of " : "",
                    caption);
    if (graph->finding && !page->bare)
        g_string_append_printf(text, ". %s", graph->finding);
    if (graph->selection->total > 0)
        g_string_append(text, ". Heaviest by self weight");
    double self = 0;
    for (int i = 0; i < HEAVIEST; i++) {
        fw_frame_id id = take_heaviest(frames, selves, &self);
        g_autofree char *name = fw_excerpt(fw_slice_of(fw_frames_get(frames, id)->name));
        if (id != FW_ROOT_FRAME)
            g_string_append_printf(text, "%s %s %s", i ? "," : ":", name,
                                   fw_format_share(self, graph->whole, 1).text);
    }
    return fw_printable(g_string_append_c(text, '.')->str);
}
