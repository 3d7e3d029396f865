#include "layout/graph.h"

#include "base/limits.h"
#include "layout/finding.h"
#include "layout/view.h"
#include "model/costs.h"
#include "transform/rescale.h"

enum {
    DEFAULT_CALLER_ROWS = 8
};

fw_selection *fw_graph_select(const fw_profile *profile, const fw_select_settings *select,
                              const fw_graph_settings *settings, fw_error **error)
{
    const fw_stylist *stylist = settings->stylist;
    g_autoptr(fw_profile) prepared = stylist ? stylist->prepare(stylist, profile) : NULL;
    fw_select_settings published = *select;
    published.is_published = true;
    bool is_diff = !settings->view->shows_time && fw_profile_has_sides(profile, select->metric);
    return fw_selection_new(prepared ? prepared : profile, &published,
                            is_diff ? FW_USE_DIFF : FW_USE_SHARES, error);
}

static bool find_highlights(fw_graph *graph, fw_error **error)
{
    uint32_t count = fw_frames_count(&graph->selection->profile->frames);
    graph->is_lit = FW_POOL_ZEROS(graph->pool, bool, count);
    if (!fw_selection_flag_matches(graph->selection, "highlight", graph->settings.highlight,
                                   graph->is_lit, error))
        return false;
    graph->has_match = memchr(graph->is_lit, true, count) != NULL;
    return true;
}

static bool measure_diff(fw_graph *graph, const fw_judgement *judgement, fw_error **error)
{
    const fw_profile *profile = graph->selection->profile;
    g_autoptr(fw_pool) scratch = fw_pool_new();
    if (!judgement &&
        !(judgement = fw_judgement_new(scratch, graph->selection, &graph->settings.judge, error)))
        return false;
    graph->diff = fw_diff_new(graph->pool, graph->selection, judgement, graph->settings.reverse,
                              graph->totals);
    if (!fw_find_changes(graph, judgement, error))
        return false;
    if (!graph->function) {
        graph->shown_weight = graph->totals[FW_ROOT];
        graph->absent_weight = graph->diff->absent_totals[FW_ROOT];
        return true;
    }
    g_autofree bool *under = fw_nodes_under(profile, graph->function);
    for (fw_node_id node = 1; node < profile->tree.count; node++) {
        bool is_outermost = under[node] && !under[profile->tree.nodes[node].parent];
        graph->shown_weight += is_outermost ? graph->totals[node] : 0;
        graph->absent_weight += is_outermost ? graph->diff->absent_totals[node] : 0;
    }
    return true;
}

/* Either side of a diff can be drawn by itself, so its colours come from both. */
static fw_palette *choose_palette(const fw_graph *graph)
{
    const fw_profile *profile = graph->selection->profile;
    const double *totals[FW_SIDES] = {graph->totals};
    const double *selves[FW_SIDES] = {graph->selves};
    g_autofree double *other =
        graph->diff ? fw_frame_self_weights(profile, graph->selection->before, NULL) : NULL;
    if (graph->diff) {
        totals[1] = graph->diff->totals.weights[fw_other_side(graph->diff->comparison->shown)];
        selves[1] = other;
    }
    return fw_palette_new(graph->pool, profile, selves, totals, graph->diff ? 2 : 1,
                          graph->style.fills);
}

fw_graph *fw_graph_new(fw_pool *pool, const fw_selection *given, const fw_judgement *judgement,
                       const fw_graph_settings *settings, fw_error **error)
{
    fw_graph *graph = FW_POOL_NEW(pool, fw_graph, pool, *settings, .style.pool = pool,
                                  .pins = fw_pool_array(pool, sizeof(fw_pin)));
    graph->selection =
        fw_pool_keep(pool, fw_selection_copy(given), (GDestroyNotify)fw_selection_free);
    graph->encoding = given->is_diff ? &fw_encoding_of_changes : &fw_encoding_of_weights;
    if (settings->inverted && settings->view == &fw_view_flame)
        graph->settings.view = &fw_view_icicle;
    const fw_selection *selection = graph->selection;
    const fw_stylist *stylist = settings->stylist;
    if (!fw_rescale(graph->selection, settings->total, settings->factor, error) ||
        (settings->view->prepare && !settings->view->prepare(graph, error)) ||
        (settings->highlight && !find_highlights(graph, error)) ||
        (stylist && !stylist->style(stylist, &graph->style, selection, error)))
        return NULL;

    graph->weights = selection->profile->tree.self[selection->column];
    graph->totals =
        fw_pool_take(pool, fw_tree_totals(&selection->profile->tree, selection->column));
    graph->whole = selection->total + graph->weights[FW_ROOT];
    graph->selves =
        fw_pool_take(pool, fw_frame_self_weights(selection->profile, selection->column, NULL));
    bool is_rescaled = selection->profile != given->profile;
    if (selection->is_diff && !measure_diff(graph, is_rescaled ? NULL : judgement, error))
        return NULL;
    graph->palette = choose_palette(graph);
    return fw_find_pins(graph, error) ? graph : NULL;
}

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
