#include "layout/new_graph.h"

#include "layout/finding.h"
#include "layout/pins.h"
#include "layout/view.h"
#include "model/costs.h"
#include "transform/rescale.h"

fw_selection *fw_graph_select(const fw_profile *profile, const fw_select_settings *select,
                              const fw_graph_settings *settings, fw_error **error)
{
    const fw_stylist *stylist = settings->stylist;
    g_autoptr(fw_profile) prepared = stylist ? stylist->prepare(stylist, profile) : NULL;
    fw_select_settings published = settings->view->shows_lines ? fw_with_lines(*select) : *select;
    published.is_published = published.names_lines = true;
    published.whole_function = settings->sandwich;
    bool is_diff = !settings->view->shows_time && !settings->view->shows_lines &&
                   fw_profile_has_sides(profile, select->metric);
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
fw_palette *fw_graph_palette(fw_pool *pool, const fw_graph *graph, const fw_frame_id *merged)
{
    const fw_profile *profile = graph->selection->profile;
    fw_palette_basis basis = {
        profile, {graph->selves}, {graph->totals}, merged, graph->style.fills};
    g_autofree double *other =
        graph->diff ? fw_frame_self_weights(profile, graph->selection->before, NULL) : NULL;
    if (graph->diff) {
        basis.totals[1] =
            graph->diff->totals.weights[fw_other_side(graph->diff->comparison->shown)];
        basis.selves[1] = other;
    }
    return fw_palette_new(pool, basis);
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
    graph->palette = fw_graph_palette(pool, graph, NULL);
    return fw_find_pins(graph, error) ? graph : NULL;
}
