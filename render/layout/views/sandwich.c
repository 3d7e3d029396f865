/* One function, with its callers above it and its callees below. */
#include "base/error.h"
#include "layout/views/common.h"
#include "model/costs.h"
#include "transform/find_function.h"

#include <math.h>

static bool prepare(fw_graph *graph, fw_error **error)
{
    if (graph->settings.reverse)
        return fw_fail(error, FW_ERROR_USAGE,
                       "a sandwich shows both directions; leave out --reverse");
    return fw_find_function(graph->selection, graph->settings.sandwich,
                            graph->settings.sandwich_rank, &graph->function, error);
}

static double self_of_function(const fw_frames *frames, const double *self, fw_frame_id function)
{
    double sum = 0;
    for (fw_frame_id id = 0; id < fw_frames_count(frames); id++)
        if (fw_frames_function(frames, id) == fw_frames_function(frames, function))
            sum += self[id];
    return sum;
}

/* The bar between the halves of a sandwich. `self` is per frame. */
static void add_function(fw_page *page, const fw_span *total, const double *self)
{
    const fw_graph *graph = page->graph;
    const fw_profile *profile = page->selection->profile;
    fw_span *own = &page->scene->function_self;
    own->frame = graph->function;
    own->value = self_of_function(&profile->frames, self, graph->function);
    if (graph->diff)
        own->change = fw_diff_self_change(graph->diff, profile, graph->function);

    double gap = round(page->em / 3);
    fw_rect bar = {page->left, page->y + gap - 1, page->width, round(2.25 * page->em)};
    fw_add_bar(page, total, own, bar);
    page->has_match |= graph->is_lit && graph->is_lit[graph->function];
    page->y = bar.y + bar.height + gap;
}

static bool has_children(const GArray *spans)
{
    return spans && spans->len > 1;
}

static void lay_out(fw_page *page)
{
    const fw_profile *profile = page->selection->profile;
    g_autoptr(GArray) callers = fw_page_spans(page, FW_PANEL_CALLERS);
    g_autoptr(GArray) callees = fw_page_spans(page, FW_PANEL_CALLEES);
    g_autoptr(GArray) absent_callers = fw_page_absent_spans(page, FW_PANEL_CALLERS);
    g_autoptr(GArray) absent_callees = fw_page_absent_spans(page, FW_PANEL_CALLEES);
    g_autofree bool *under = fw_nodes_under(profile, page->graph->function);
    g_autofree double *self = fw_frame_self_weights(profile, page->selection->column, under);
    fw_make_legend(page, self, (GArray *[]){callers, callees}, 2);

    fw_add_header(page);
    page->y += floor(page->spare / 2);
    fw_add_remark(page, has_children(callers) || has_children(absent_callers)
                            ? "Callers"
                            : "No callers to show");
    fw_add_panel(page,
                 (fw_panel){callers, FW_PANEL_CALLERS, .grows_up = true, .absent = absent_callers});
    add_function(page, &g_array_index(callees, fw_span, 0), self);
    fw_add_panel(page, (fw_panel){callees, FW_PANEL_CALLEES, .absent = absent_callees});
    fw_add_remark(page, has_children(callees) || has_children(absent_callees)
                            ? "Callees"
                            : "No callees to show");
    page->y += ceil(page->spare / 2);

    g_autofree char *reading = g_strdup_printf(
        "Width is %s.",
        fw_width_meaning(page, "share of the function's total; percentages are of the whole"));
    fw_add_footer(page, reading, "");
}

const fw_view fw_view_sandwich = {
    "sandwich", "Sandwich Graph", .has_viewer = true, .prepare = prepare, .lay_out = lay_out,
};
