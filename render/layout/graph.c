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
    graph->is_lit = g_new0(bool, count);
    if (!fw_selection_flag_matches(graph->selection, "highlight", graph->settings.highlight,
                                   graph->is_lit, error))
        return false;
    graph->has_match = memchr(graph->is_lit, true, count) != NULL;
    return true;
}

static bool measure_diff(fw_graph *graph, fw_error **error)
{
    const fw_profile *profile = graph->selection->profile;
    graph->diff = fw_diff_new(graph->selection, &graph->settings, graph->totals, error);
    if (!graph->diff)
        return false;
    if (!graph->function) {
        graph->finding = fw_diff_finding(graph->diff, graph->selection);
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

fw_graph *fw_graph_new(const fw_selection *given, const fw_graph_settings *settings,
                       fw_error **error)
{
    g_autoptr(fw_graph) graph = g_new(fw_graph, 1);
    *graph = (fw_graph){
        .settings = *settings,
        .selection = fw_selection_copy(given),
        .style.memory = g_ptr_array_new_with_free_func(g_free),
    };
    if (settings->inverted && settings->view == &fw_view_flame)
        graph->settings.view = &fw_view_icicle;
    const fw_selection *selection = graph->selection;
    const fw_stylist *stylist = settings->stylist;
    if (!fw_rescale(graph->selection, settings->total, settings->factor, error) ||
        (settings->view->prepare && !settings->view->prepare(graph, error)) ||
        (settings->highlight && !find_highlights(graph, error)) ||
        (stylist && !stylist->style(stylist, &graph->style, selection, error)))
        return NULL;

    graph->totals = fw_tree_totals(&selection->profile->tree, selection->column);
    graph->whole = selection->total + selection->profile->tree.self[selection->column][FW_ROOT];
    graph->selves = fw_frame_self_weights(selection->profile, selection->column, NULL);
    graph->palette =
        fw_palette_new(selection->profile, graph->selves, graph->totals, graph->style.fills);
    if (selection->is_diff && !measure_diff(graph, error))
        return NULL;
    return g_steal_pointer(&graph);
}

void fw_graph_free(fw_graph *graph)
{
    if (!graph)
        return;
    fw_palette_free(graph->palette);
    fw_chart_free(graph->chart);
    fw_diff_free(graph->diff);
    g_ptr_array_unref(graph->style.memory);
    g_free(graph->finding);
    g_free(graph->is_lit);
    g_free(graph->totals);
    g_free(graph->selves);
    fw_selection_free(graph->selection);
    g_free(graph);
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
    fw_colour fill = fw_palette_fill(graph->palette, span->frame);
    bool is_grey = fw_palette_is_grey(graph->palette, span->frame);
    if (graph->diff) {
        int level = fw_change_level(graph->diff, span);
        fill = fw_change_entry(graph->diff, level).colour;
        is_grey = level == FW_LEVEL_UNCHANGED;
    }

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
                                           : FW_DEFAULT_MAX_ROWS;
    bool has_root_row = panel == FW_PANEL_CALLS || panel == FW_PANEL_REVERSED;
    return (fw_span_rules){
        .profile = graph->selection->profile,
        .selves = graph->selection->profile->tree.self[graph->selection->column],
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
