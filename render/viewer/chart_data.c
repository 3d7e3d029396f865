#include "viewer/chart_data.h"

#include "base/json_output.h"
#include "base/limits.h"
#include "viewer/packed_tree.h"
#include "viewer/values.h"

/* NULL if there would be more than rules->max_spans. */
static GPtrArray *spans_of_lanes(const fw_chart *chart, unsigned lanes, const fw_span_rules *rules)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    size_t count = 0;
    for (unsigned i = 0; i < lanes; i++) {
        GArray *spans = fw_spans_of_lane(chart, &g_array_index(chart->lanes, fw_lane, i), rules);
        g_ptr_array_add(all, spans);
        count += spans->len;
        if (rules->max_spans && count > rules->max_spans)
            return NULL;
    }
    return g_steal_pointer(&all);
}

GPtrArray *fw_chart_detail(const fw_subject *subject, const fw_chart *chart, unsigned lanes,
                           int budget)
{
    fw_span_rules drawn = fw_subject_rules(subject, FW_PANEL_CALLS);
    fw_span_rules rules = {.max_depth = FW_MAX_STACK_DEPTH + 1, .max_spans = (uint32_t)budget};
    GPtrArray *detail = spans_of_lanes(chart, lanes, &rules);
    for (unsigned finer = 1 << 10; !detail && finer > 1; finer /= 2) {
        rules.min_share = drawn.min_share / finer;
        detail = spans_of_lanes(chart, lanes, &rules);
    }
    return detail ? detail : spans_of_lanes(chart, lanes, &drawn);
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
                     fw_packed_tree_finish(&tree), "mostLanes", frames->subject->max_lanes,
                     "growsUp", !frames->subject->options->inverted);
}
