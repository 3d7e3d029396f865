/* Calls in the order of time, with a lane for each thread. */
#include "base/error.h"
#include "layout/axis.h"
#include "layout/views/common.h"
#include "transform/reverse.h"

#include <math.h>

#define AS_MADE "a chart shows calls as they were made; leave out "

static bool prepare(fw_graph *graph, fw_error **error)
{
    fw_selection *selection = graph->selection;
    if (*selection->original->earlier_title)
        return fw_fail(error, FW_ERROR_USAGE,
                       "a diff has no order of time, and so no chart; draw each side's on its own");
    if (selection->settings.fold_recursion)
        return fw_fail(error, FW_ERROR_USAGE, AS_MADE "--fold-recursion");

    /* Other views are reversed as they are walked, but a chart has to know when each stack ran. */
    if (graph->settings.reverse) {
        fw_profile *reversed =
            fw_reverse_tracks(selection->profile, selection->settings.max_nodes, error);
        if (!reversed)
            return false;
        fw_selection_replace(selection, reversed);
    }
    graph->chart = fw_chart_new(graph->pool, selection, error);
    return graph->chart != NULL;
}

static bool check_page(const fw_page_settings *settings, fw_error **error)
{
    return !settings->fold_chains || fw_fail(error, FW_ERROR_USAGE, AS_MADE "--fold-chains");
}

/* With several lanes, the axis is at both ends. */
static void add_lanes(fw_page *page, const GPtrArray *spans)
{
    unsigned count = spans->len;
    bool grows_up = !page->graph->settings.inverted;
    page->y += grows_up ? page->spare : 0;
    if (count > 1 || !grows_up)
        fw_add_axis(page);
    double top = page->y;
    for (unsigned i = 0; i < count; i++) {
        const fw_lane *lane = &g_array_index(page->graph->chart->lanes, fw_lane, i);
        page->y += i > 0 ? round(page->em * 2 / 3) : 0;
        fw_add_panel(page,
                     (fw_panel){g_ptr_array_index(spans, i), .grows_up = grows_up, .lane = lane});
    }
    fw_add_grid(page, top, page->y + 2);
    if (count > 1 || grows_up)
        fw_add_axis(page);
    page->y += grows_up ? 0 : page->spare;
}

static void lay_out(fw_page *page)
{
    const fw_chart *chart = page->graph->chart;
    unsigned count = MIN(chart->lanes->len, (unsigned)page->settings.max_lanes);
    fw_span_rules rules = fw_graph_rules(page->graph, &page->settings, FW_PANEL_CALLS);
    g_autoptr(GPtrArray) spans = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (unsigned i = 0; i < count; i++)
        g_ptr_array_add(spans,
                        fw_spans_of_lane(chart, &g_array_index(chart->lanes, fw_lane, i), &rules));
    fw_make_legend(page, page->graph->selves, (GArray **)spans->pdata, count);
    fw_add_header(page);
    add_lanes(page, spans);

    g_autofree char *reading = g_strdup_printf(
        "%s runs left to right; callers are %s.",
        chart->clock.unit == FW_UNIT_NANOSECONDS ? "Time" : "The order of the input",
        page->graph->settings.inverted != page->graph->settings.reverse ? "above" : "below");
    g_autofree char *omission =
        g_strdup_printf("These are the %u busiest of %s threads; --thread picks others.", count,
                        fw_format_count(chart->lanes->len).text);
    fw_add_footer(page, reading, count < chart->lanes->len ? omission : "");
}

const fw_view fw_view_chart = {
    "chart",
    "Flame Chart",
    .shows_time = true,
    .has_viewer = true,
    .prepare = prepare,
    .lay_out = lay_out,
    .check_page = check_page,
};
