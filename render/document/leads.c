#include "document/leads.h"

#include "base/printable.h"
#include "layout/view.h"
#include "source/listing.h"

enum {
    MOST_LINES = 3
};

static void append_encoded(GString *address, const char *text)
{
    g_autofree char *printable = fw_printable(text);
    g_string_append_uri_escaped(address, printable, NULL, FALSE);
}

/* The function's node that gained most or, without a diff, has most self weight. */
static fw_node_id find_best_node(const fw_graph *graph, fw_frame_id function)
{
    const fw_profile *profile = graph->selection->profile;
    fw_node_id best = FW_ROOT;
    double most = 0;
    for (fw_node_id node = 1; node < profile->tree.count; node++) {
        if (fw_frames_function(&profile->frames, profile->tree.nodes[node].frame) != function ||
            graph->totals[node] == 0)
            continue;
        double gain = graph->diff
                          ? graph->totals[node] - graph->diff->totals.weights[FW_BEFORE][node] *
                                                      graph->diff->comparison->scales[FW_BEFORE]
                          : graph->weights[node];
        if (best == FW_ROOT || gain > most) {
            best = node;
            most = gain;
        }
    }
    return best;
}

/* As viewer/web/core/zoom.js writes a path. */
static void append_path(GString *address, const fw_graph *graph, fw_node_id last)
{
    const fw_profile *profile = graph->selection->profile;
    const fw_node *nodes = profile->tree.nodes;
    g_autofree fw_node_id *next = g_new0(fw_node_id, profile->tree.count); /* on the path */
    g_autofree unsigned *namesakes = g_new0(unsigned, profile->tree.count);
    for (fw_node_id node = last; node != FW_ROOT; node = nodes[node].parent)
        next[nodes[node].parent] = node;
    for (fw_node_id node = 1; node < profile->tree.count; node++) {
        fw_node_id step = next[nodes[node].parent];
        const fw_frame *own = fw_profile_frame(profile, nodes[node].frame);
        const fw_frame *wanted = fw_profile_frame(profile, nodes[step].frame);
        namesakes[step] += graph->totals[node] > 0 && g_str_equal(own->name, wanted->name) &&
                           fw_frame_compare(own, wanted) < 0;
    }
    for (fw_node_id node = next[FW_ROOT]; node != FW_ROOT; node = next[node]) {
        append_encoded(address, fw_profile_frame(profile, nodes[node].frame)->name);
        if (namesakes[node] > 0)
            g_string_append_printf(address, "@%u", namesakes[node]);
        g_string_append(address, next[node] ? ";" : "");
    }
}

static void add_addresses(fw_pool *pool, fw_lead *lead, const fw_graph *graph,
                          const fw_frame *frame)
{
    const fw_frames *frames = &graph->selection->profile->frames;
    const fw_view *view = graph->settings.view;
    bool is_plain = (view == &fw_view_flame || view == &fw_view_icicle) && !graph->settings.reverse;
    GString *zoom =
        g_string_append(fw_pool_string(pool), is_plain ? "#zoom=" : "#view=flame&zoom=");
    append_path(zoom, graph,
                find_best_node(graph, fw_frames_function(frames, lead->finding.function)));
    lead->zoom = zoom->str;

    GString *sandwich = g_string_append(fw_pool_string(pool), "#view=sandwich&function=");
    g_autofree char *location = fw_frame_location(frame);
    append_encoded(sandwich, frame->name);
    append_encoded(g_string_append(sandwich, "&at="), *location ? location : frame->module);
    lead->sandwich = sandwich->str;
}

/* As shares, since the lines are of all runs together and a finding is of their mean. */
static void add_lines(fw_pool *pool, fw_lead *lead, const fw_listing *listing,
                      const fw_links *links)
{
    const fw_column columns[] = {
        [FW_LEAD_SHARE] = {NULL, "Share", .type = FW_COLUMN_FIGURE},
        [FW_LEAD_PLACE] = {NULL, "Line", FW_COLUMN_LOCATION, .is_linked = true},
        [FW_LEAD_CODE] = {NULL, "Source", .type = FW_COLUMN_CODE},
        {"file", NULL, .type = FW_COLUMN_LOCATION},
        {"line", NULL, .type = FW_COLUMN_VALUE},
    };
    fw_table *table = lead->lines = fw_table_new(pool, NULL, FW_FOR_PEOPLE);
    table->links = links;
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
    const fw_listed_line *lines = (const fw_listed_line *)listing->lines->data;
    for (unsigned i = 0; i < listing->lines->len; i++) {
        fw_cost most = lines[lead->hottest].cost;
        if (lines[i].cost.self + lines[i].cost.total > most.self + most.total)
            lead->hottest = i;
        g_autofree char *place = g_strdup_printf(
            "%s:%d", fw_slice_file_name(fw_slice_of(lines[i].file)).data, lines[i].number);
        fw_table_add_text(table, fw_format_share(lines[i].cost.total, listing->cost.total, 0).text);
        fw_table_add_text(table, place);
        fw_table_add_text(table, lines[i].text ? lines[i].text + strspn(lines[i].text, " ") : "");
        fw_table_add_text(table, lines[i].file);
        fw_table_add_number(table, lines[i].number);
    }
}

fw_lead fw_lead_of(fw_pool *pool, fw_finding finding, const fw_lead_sources *sources)
{
    fw_lead lead = {.finding = finding};
    if (finding.topic != FW_TOPIC_FUNCTION)
        return lead;
    const fw_frame *frame = fw_profile_frame(sources->graph->selection->profile, finding.function);
    add_addresses(pool, &lead, sources->graph, frame);
    fw_frame_id function =
        sources->lines ? fw_line_costs_find(sources->lines, frame) : FW_ROOT_FRAME;
    if (function == FW_ROOT_FRAME)
        return lead;
    g_autoptr(fw_pool) scratch = fw_pool_new();
    fw_listing_rules rules = {sources->folders, MOST_LINES, 0};
    fw_listing listing = fw_list_function(scratch, sources->lines, function, rules);
    add_lines(pool, &lead, &listing, sources->links);
    return lead;
}
