#include "viewer/chart_data.h"

#include "base/json_writer.h"
#include "base/limits.h"
#include "viewer/packed_tree.h"
#include "viewer/values.h"

enum {
    /* The most spans that go with a picture for the sake of lanes that it does not show. */
    MOST_UNSHOWN_SPANS = 500000,
    /* The largest budget. All calls are as many as samples times depth, which no browser opens. */
    MOST_SPANS = 2000000,
};

/*
 * Appends the spans of the next lanes until `detail` has `lanes` of them. Returns false at the
 * first that does not fit in `*room`, which is what they leave. NULL is for no limit.
 */
static bool add_lanes(GPtrArray *detail, const fw_chart *chart, unsigned lanes, fw_span_rules rules,
                      uint32_t *room)
{
    while (detail->len < lanes) {
        if (room && *room == 0)
            return false;
        rules.max_spans = room ? *room : 0;
        GArray *spans =
            fw_spans_of_lane(chart, &g_array_index(chart->lanes, fw_lane, detail->len), &rules);
        if (!spans)
            return false;
        g_ptr_array_add(detail, spans);
        if (room)
            *room -= spans->len;
    }
    return true;
}

/* The lanes on show get what is drawn. So do the others, busiest first, while there is room. */
static void add_as_drawn(GPtrArray *detail, const fw_graph *graph, const fw_page_settings *page,
                         const fw_chart *chart, unsigned lanes, uint32_t room)
{
    fw_span_rules rules = fw_graph_rules(graph, page, FW_PANEL_CALLS);
    if (graph->chart)
        add_lanes(detail, chart, MIN(lanes, (unsigned)page->max_lanes), rules, NULL);
    while (!add_lanes(detail, chart, lanes, rules, rules.min_share > 1 ? NULL : &room))
        rules.min_share = MAX(2 * rules.min_share, 1.0 / MOST_UNSHOWN_SPANS);
}

GPtrArray *fw_chart_detail(const fw_graph *graph, const fw_page_settings *page,
                           const fw_chart *chart, unsigned lanes, int budget)
{
    GPtrArray *detail = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    double drawn = fw_graph_rules(graph, page, FW_PANEL_CALLS).min_share;
    fw_span_rules rules = {.max_depth = FW_MAX_STACK_DEPTH + 1};
    uint32_t most = budget > 0 && budget < MOST_SPANS ? (uint32_t)budget : MOST_SPANS;
    for (unsigned finer = 1 << 10; finer > 0; finer /= 2) {
        uint32_t room = most;
        if (add_lanes(detail, chart, lanes, rules, &room))
            return detail;
        g_ptr_array_set_size(detail, 0);
        rules.min_share = drawn / finer;
    }
    add_as_drawn(detail, graph, page, chart, lanes, MAX(most, MOST_UNSHOWN_SPANS));
    return detail;
}

json_t *fw_chart_to_json(const fw_chart *chart, const GPtrArray *detail,
                         const fw_frame_table *frames)
{
    enum {
        COLUMNS = 3 /* duration, start, and the number of further short calls */
    };
    const double none[COLUMNS] = {0};
    json_t *names = json_array();
    fw_packed_tree tree = fw_packed_tree_start(COLUMNS);
    fw_packed_tree_add(&tree, 0, 0, none, none);
    for (unsigned i = 0; i < detail->len; i++) {
        const fw_lane *lane = &g_array_index(chart->lanes, fw_lane, i);
        const GArray *spans = g_ptr_array_index(detail, i);
        json_array_append_new(names, fw_printable_json(lane->name));
        for (unsigned at = 0; at < spans->len; at++) {
            fw_span span = g_array_index(spans, fw_span, at);
            const double figures[COLUMNS] = {at ? span.value : lane->busy, span.start, span.joined};
            fw_packed_tree_add(&tree, frames->positions[span.frame], span.depth + 1, figures, none);
        }
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:i, s:b}", "start",
                     fw_number_to_json(chart->start), "length", fw_number_to_json(chart->length),
                     "clock", fw_viewer_metric(&chart->clock), "lanes", names, "tree",
                     fw_packed_tree_finish(&tree), "mostLanes", frames->page->max_lanes, "growsUp",
                     !frames->graph->settings.inverted);
}
