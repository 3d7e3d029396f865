#include "layout/graph.h"

#include "base/limits.h"
#include "model/costs.h"

enum {
    DEFAULT_CALLER_ROWS = 8
};

fw_graph *fw_graph_of_side(fw_pool *pool, const fw_graph *graph, fw_side side)
{
    fw_graph *one = fw_pool_take(pool, g_memdup2(graph, sizeof *graph));
    one->weights = graph->diff->selves.weights[side];
    one->totals = graph->diff->totals.weights[side];
    one->whole = one->totals[FW_ROOT];
    one->selves =
        fw_pool_take(pool, fw_frame_self_weights(graph->selection->profile,
                                                 graph->diff->comparison->weights[side], NULL));
    one->encoding = &fw_encoding_of_weights;
    one->diff = NULL;
    one->shown_weight = one->absent_weight = 0;
    return one;
}

bool fw_graph_trims_needles(const fw_graph *graph, const fw_page_settings *page)
{
    return !page->min_width.is_given && !page->max_depth && !graph->chart &&
           (!graph->style.fills || page->usual_rows);
}

bool fw_graph_match_fill(const fw_graph *graph, const fw_page_settings *page, fw_colour *fill)
{
    fw_paint given = page->match_fill;
    if (given.type != FW_PAINT_RGB)
        return false;

    fw_colour taken[2 + FW_PALETTE_SLOTS + FW_CHANGE_LEVELS] = {graph->style.background[0],
                                                                graph->style.background[1]};
    size_t count = 2;
    for (int slot = 0; slot < FW_PALETTE_SLOTS; slot++)
        taken[count++] = fw_palette_entry(graph->palette, slot).colour;
    for (int level = 0; graph->diff && level < FW_CHANGE_LEVELS; level++)
        taken[count++] = fw_change_entry(graph->diff, level).colour;
    *fill = fw_given_fill(given.rgb, page->theme, taken, count);
    return true;
}

fw_colour fw_graph_fill(const fw_graph *graph, const fw_page_settings *page, const fw_span *span)
{
    bool is_grey = false;
    fw_colour fill = graph->encoding->fill(graph, span, &is_grey);
    if (!graph->is_lit)
        return fill;
    if (!graph->is_lit[span->frame])
        return FW_UNMATCHED;
    fw_colour given;
    if (fw_graph_match_fill(graph, page, &given))
        return given;
    return is_grey ? FW_MATCHED : fill;
}

fw_span_rules fw_graph_rules(const fw_graph *graph, const fw_page_settings *page,
                             fw_panel_type panel)
{
    double width = page->width - 2 * page->margin;
    int rows = page->max_depth             ? page->max_depth
               : panel == FW_PANEL_CALLERS ? DEFAULT_CALLER_ROWS
               : page->most_rows && !graph->chart && panel != FW_PANEL_REVERSED
                   ? FW_MAX_STACK_DEPTH + 1
                   : FW_DEFAULT_MAX_ROWS;
    bool has_root_row = panel == FW_PANEL_CALLS || panel == FW_PANEL_REVERSED;
    return (fw_span_rules){
        .profile = graph->selection->profile,
        .selves = graph->weights,
        .totals = graph->totals,
        .self_figures = graph->diff ? &graph->diff->selves : NULL,
        .total_figures = graph->diff ? &graph->diff->totals : NULL,
        .beside = graph->absent_weight,
        .order = graph->settings.order,
        .min_share = page->min_width.amount / (page->min_width.is_percent ? 100 : width),
        .max_depth = (uint32_t)rows - has_root_row,
        .folds_chains = page->fold_chains,
        .is_lit = graph->is_lit,
    };
}

fw_span_rules fw_graph_absent_rules(const fw_graph *graph, fw_span_rules rules)
{
    rules.selves = graph->diff->absent_selves;
    rules.totals = graph->diff->absent_totals;
    rules.beside = graph->shown_weight;
    return rules;
}

GArray *fw_graph_spans(const fw_graph *graph, fw_panel_type panel, const fw_span_rules *rules)
{
    switch (panel) {
    case FW_PANEL_REVERSED:
        return fw_spans_reversed(rules);
    case FW_PANEL_CALLERS:
        return fw_spans_of_callers(rules, graph->function);
    case FW_PANEL_CALLEES:
        return fw_spans_of_callees(rules, graph->function);
    case FW_PANEL_CALLS:
        break;
    }
    return fw_spans_of_calls(rules);
}
