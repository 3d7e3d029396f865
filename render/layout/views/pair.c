/* A diff as two graphs at one scale, before above after, so that a fix is a shorter graph. */
#include "base/error.h"
#include "layout/views/common.h"

#include <math.h>

static bool prepare(fw_graph *graph, fw_error **error)
{
    if (graph->selection->is_diff && !graph->selection->comparison.is_difference)
        return true;
    return fw_fail(error, FW_ERROR_USAGE,
                   "a pair needs a profile for each side, as in `diff BEFORE AFTER --view pair`");
}

static void add_heading(fw_page *page, fw_side side)
{
    const fw_selection *selection = page->selection;
    const fw_comparison *c = &selection->comparison;
    g_autofree char *amount =
        fw_metric_describe(&selection->metric, fw_round_mean(c, side, c->whole.weights[side]));
    g_autofree char *heading =
        g_strconcat(side == FW_BEFORE ? "Before: " : "After: ", amount, NULL);
    fw_page_paragraph(page, heading, (fw_face){page->em, FW_BOLD}, FW_INK, NULL);
}

static void lay_out(fw_page *page)
{
    const fw_graph *both = page->graph;
    const double *scales = both->diff->comparison->scales;
    fw_pool *pool = page->scene->pool;
    fw_panel_type type = fw_graph_panel(both);
    fw_graph *sides[FW_SIDES];
    GArray *spans[FW_SIDES];
    double widest = 0;
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        sides[side] = fw_graph_of_side(pool, both, side);
        widest = MAX(widest, sides[side]->whole * scales[side]);
    }
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        sides[side]->absent_weight = MAX(widest / scales[side] - sides[side]->whole, 0);
        page->graph = sides[side];
        spans[side] = fw_pool_keep(pool, fw_page_spans(page, type), (GDestroyNotify)g_array_unref);
    }

    g_autofree double *no_figures =
        g_new0(double, fw_frames_count(&page->selection->profile->frames));
    fw_make_legend(page, no_figures, spans, FW_SIDES);
    fw_add_header(page);
    page->y += floor(page->spare / 2);
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        page->graph = sides[side];
        page->y += side == FW_AFTER ? round(page->em) + ceil(page->spare / 2) : 0;
        add_heading(page, side);
        fw_add_panel(page, (fw_panel){spans[side], type, !both->settings.inverted,
                                      .beside = sides[side]->absent_weight});
    }
    page->graph = both;
    g_autofree char *reading = g_strdup_printf(
        "Width is %s; percentages are of each side. Callers are %s.",
        page->selection->settings.normalize ? "share of each side" : "weight, at one scale",
        both->settings.inverted == both->settings.reverse ? "below" : "above");
    fw_add_footer(page, reading, "");
}

const fw_view fw_view_pair = {"pair", "Before and After", .prepare = prepare, .lay_out = lay_out};
