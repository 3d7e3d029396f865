#include "base/json_writer.h"
#include "base/quantity.h"
#include "layout/new_graph.h"
#include "model/costs.h"
#include "model/walk.h"
#include "transform/variants.h"
#include "viewer/chart_data.h"
#include "viewer/data.h"
#include "viewer/diff_data.h"
#include "viewer/frame_table.h"
#include "viewer/line_data.h"
#include "viewer/packed_tree.h"
#include "viewer/pin_data.h"
#include "viewer/timeline_data.h"
#include "viewer/values.h"

#include <math.h>

enum {
    DEFAULT_DETAIL = 1200000,
    DEFAULT_CALLS = 100000,
    DEFAULT_SAMPLES = 1500000,
};

typedef struct exporter {
    const fw_graph *graph;
    const fw_page_settings *page;
    const fw_profile *profile;
    const fw_frame_table *frames;
    GArray *columns; /* int: the metrics that can be drawn, the chosen one first */
    double *shares;  /* per node: the largest share that it has of any of them */
    uint32_t *slots; /* per node: as timeline_data.h has them */
    double least;    /* a node is exported if its share is above this */
} exporter;

static int column_at(const exporter *s, unsigned i)
{
    return g_array_index(s->columns, int, i);
}

/* Whether all of a metric's weight lies on frames that the chosen one shows in the same place. */
static bool is_within_chosen(const exporter *s, int column)
{
    const fw_tree *tree = &s->profile->tree;
    for (fw_node_id node = 1; node < tree->count; node++)
        if (tree->self[column][node] != 0 && s->graph->totals[node] == 0)
            return false;
    return true;
}

/* Somebody who asks for one metric does not expect the page to hold the stacks of another. */
static bool is_wanted(const exporter *s, int column)
{
    if (!s->graph->diff)
        return fw_profile_metric(s->profile, column)->role != FW_ROLE_SIGNED &&
               (!s->graph->selection->settings.metric || is_within_chosen(s, column));
    int columns[FW_MOST_FIGURES];
    bool is_figure = false;
    for (size_t i = fw_figure_columns(s->graph->diff->comparison, columns); i-- > 0;)
        is_figure |= columns[i] == column;
    return is_figure;
}

/* Which of the metrics each of a diff's figures is. */
static json_t *list_figures(const exporter *s)
{
    int columns[FW_MOST_FIGURES];
    size_t count = fw_figure_columns(s->graph->diff->comparison, columns);
    json_t *positions = json_array();
    for (size_t figure = 0; figure < count; figure++)
        for (unsigned i = 0; i < s->columns->len; i++)
            if (column_at(s, i) == columns[figure])
                json_array_append_new(positions, json_integer(i));
    return positions;
}

static void choose_columns(exporter *s)
{
    int chosen = s->graph->selection->column;
    g_array_append_val(s->columns, chosen);
    for (int column = 0; column < fw_profile_metric_count(s->profile); column++)
        if (column != chosen && is_wanted(s, column))
            g_array_append_val(s->columns, column);

    for (unsigned i = 0; i < s->columns->len; i++) {
        g_autofree double *totals = fw_tree_totals(&s->profile->tree, column_at(s, i));
        for (fw_node_id node = 0; totals[FW_ROOT] > 0 && node < s->profile->tree.count; node++)
            s->shares[node] = MAX(s->shares[node], totals[node] / totals[FW_ROOT]);
    }
}

/* The heaviest nodes that fit in the budget; at the least, those that are drawn. */
static double find_least_share(const exporter *s)
{
    uint32_t count = s->profile->tree.count;
    int detail = s->page->detail < 0 ? DEFAULT_DETAIL : s->page->detail;
    if (detail == 0 || count <= (uint32_t)detail)
        return 0;
    g_autofree double *sorted = g_memdup2(s->shares, count * sizeof(double));
    qsort(sorted, count, sizeof(double), fw_compare_doubles);
    double drawn = fw_graph_rules(s->graph, s->page, FW_PANEL_CALLS).min_share;
    return MIN(sorted[count - 1 - (uint32_t)detail], nextafter(drawn, 0));
}

/* Siblings go in the order of their frames, so that the order of the input does not show. */
static fw_link *link_exported(const exporter *s, uint32_t *left_out)
{
    const fw_tree *tree = &s->profile->tree;
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(fw_node_id));
    for (fw_node_id node = 1; node < tree->count; node++) {
        if (s->shares[node] > s->least)
            g_array_append_val(nodes, node);
        else
            *left_out += s->shares[node] > 0;
    }
    return fw_tree_links_by_rank(tree, nodes, s->frames->positions);
}

/* [node][metric]: the weight of the children that are left out. */
static double *sum_rests(const exporter *s)
{
    const fw_tree *tree = &s->profile->tree;
    size_t metrics = s->columns->len;
    double *rests = g_malloc0_n(tree->count, metrics * sizeof *rests);
    for (fw_node_id node = tree->count - 1; node > FW_ROOT; node--)
        for (unsigned i = 0; s->shares[node] <= s->least && i < metrics; i++)
            rests[tree->nodes[node].parent * metrics + i] +=
                rests[node * metrics + i] + tree->self[column_at(s, i)][node];
    return rests;
}

static json_t *pack_tree(const exporter *s, uint32_t *left_out)
{
    const fw_tree *tree = &s->profile->tree;
    size_t metrics = s->columns->len;
    g_autofree fw_link *links = link_exported(s, left_out);
    g_autofree double *rests = sum_rests(s);
    g_autofree double *self = g_new0(double, metrics);

    fw_packed_tree packed = fw_packed_tree_start(metrics);
    self[0] = tree->self[column_at(s, 0)][FW_ROOT];
    fw_packed_tree_add(&packed, 0, 0, self, rests);
    uint32_t depth = 0;
    for (fw_walk walk = fw_walk_start(tree, links); fw_walk_next(&walk);) {
        depth += walk.entering ? 1 : -1;
        if (!walk.entering)
            continue;
        for (unsigned i = 0; i < metrics; i++)
            self[i] = tree->self[column_at(s, i)][walk.node];
        s->slots[walk.node] = 2 * packed.count;
        fw_packed_tree_add(&packed, s->frames->positions[tree->nodes[walk.node].frame], depth, self,
                           &rests[walk.node * metrics]);
    }
    for (fw_node_id node = 1; node < tree->count; node++)
        if (s->slots[node] == 0)
            s->slots[node] = s->slots[tree->nodes[node].parent] | 1;
    return fw_packed_tree_finish(&packed);
}

/* For each metric, the self and total weight of each frame that is a key, one after the other. */
static json_t *pack_costs(const exporter *s, const fw_frame_id *keys)
{
    json_t *metrics = json_array();
    for (unsigned i = 0; i < s->columns->len; i++) {
        g_autofree fw_cost *costs = fw_costs(s->profile, column_at(s, i), keys);
        json_t *figures = json_array();
        for (unsigned at = 0; at < s->frames->ids->len; at++) {
            fw_cost cost = costs[g_array_index(s->frames->ids, fw_frame_id, at)];
            json_array_append_new(figures, fw_number_to_json(cost.self));
            json_array_append_new(figures, fw_number_to_json(cost.total));
        }
        json_array_append_new(metrics, figures);
    }
    return metrics;
}

/* What the script cannot work out from a tree that lacks some nodes. */
static void add_costs(const exporter *s, const fw_frame_id *functions, json_t *json)
{
    g_autofree fw_frame_id *by_state =
        fw_function_keys(s->profile, s->graph->selection->column, true);
    json_object_set_new(json, "costs", pack_costs(s, functions));
    if (memcmp(functions, by_state, fw_frames_count(&s->profile->frames) * sizeof *functions) != 0)
        json_object_set_new(json, "splitCosts", pack_costs(s, by_state));
}

static json_t *list_metrics(const exporter *s)
{
    json_t *metrics = json_pack("[o]", fw_viewer_metric(&s->graph->selection->metric));
    for (unsigned i = 1; i < s->columns->len; i++)
        json_array_append_new(metrics,
                              fw_viewer_metric(fw_profile_metric(s->profile, column_at(s, i))));
    for (unsigned i = 0; i < s->columns->len; i++)
        for (unsigned other = 0; other < s->columns->len; other++)
            if (fw_profile_samples(s->profile, column_at(s, i)) == column_at(s, other))
                json_object_set_new(json_array_get(metrics, i), "samples", json_integer(other));
    return metrics;
}

/* Which groups get a colour depends on the metric. The sides of a diff share theirs. */
static GPtrArray *list_palettes(fw_pool *pool, const exporter *s, const fw_frame_id *merged)
{
    GPtrArray *palettes = fw_pool_list(pool, NULL);
    g_ptr_array_add(palettes, fw_graph_palette(pool, s->graph, merged));
    for (unsigned i = 1; !s->graph->diff && i < s->columns->len; i++) {
        g_autofree double *selves = fw_frame_self_weights(s->profile, column_at(s, i), NULL);
        g_autofree double *totals = fw_tree_totals(&s->profile->tree, column_at(s, i));
        fw_palette_basis basis = {s->profile, {selves}, {totals}, merged, s->graph->style.fills};
        g_ptr_array_add(palettes, fw_palette_new(pool, basis));
    }
    return palettes;
}

static void add_timeline(const exporter *s, json_t *json)
{
    int budget = s->page->detail < 0 ? DEFAULT_SAMPLES : s->page->detail;
    json_t *timeline =
        s->graph->diff ? NULL : fw_timeline_to_json(s->profile, s->columns, s->slots, budget);
    if (!timeline)
        return;
    json_object_update_new(timeline, fw_change_colours_to_json(NULL));
    json_object_set_new(json, "timeline", timeline);
}

/* Any page offers the chart, if the order of time was read. NULL if it was not. */
static fw_chart *chart_of(fw_pool *pool, const fw_graph *graph)
{
    bool needs_one = !graph->chart && !graph->diff && !graph->selection->settings.fold_recursion;
    return needs_one ? fw_chart_new(pool, graph->selection, NULL) : graph->chart;
}

static GPtrArray *detail_chart(const exporter *s, const fw_chart *chart)
{
    int budget = s->page->detail < 0 ? DEFAULT_CALLS : s->page->detail;
    return chart ? fw_chart_detail(s->graph, s->page, chart, chart->lanes->len, budget) : NULL;
}

/* A profile may know more frames than these, such as those outside a range of time. */
static fw_frame_table list_used_frames(fw_pool *pool, const exporter *s, const GPtrArray *lanes,
                                       const fw_frame_id *functions, const fw_frame_id *merged)
{
    const fw_tree *tree = &s->profile->tree;
    uint32_t count = fw_frames_count(&s->profile->frames);
    g_autofree bool *is_used = g_new0(bool, count);
    for (fw_node_id node = 1; node < tree->count; node++)
        is_used[tree->nodes[node].frame] |= s->shares[node] > 0;
    for (unsigned i = 0; lanes && i < lanes->len; i++)
        fw_spans_flag_frames(g_ptr_array_index(lanes, i), is_used);
    for (fw_frame_id id = 1; id < count; id++)
        is_used[merged[id]] |= is_used[id];
    for (fw_frame_id id = 1; id < count; id++)
        is_used[functions[id]] |= is_used[id];
    return fw_frame_table_new(pool, s->graph, s->page, is_used);
}

static void export_graph(const fw_scene *scene, const fw_graph *graph, const fw_forms *forms,
                         fw_viewer_data *data)
{
    const fw_profile *profile = graph->selection->profile;
    g_autoptr(fw_pool) pool = fw_pool_new();
    exporter s = {graph,
                  &scene->settings,
                  profile,
                  .columns = fw_pool_array(pool, sizeof(int)),
                  .shares = FW_POOL_ZEROS(pool, double, profile->tree.count),
                  .slots = FW_POOL_ZEROS(pool, uint32_t, profile->tree.count)};
    choose_columns(&s);
    s.least = find_least_share(&s);

    const fw_chart *chart = chart_of(pool, graph);
    g_autoptr(GPtrArray) lanes = detail_chart(&s, chart);
    g_autofree fw_frame_id *functions = fw_function_keys(profile, graph->selection->column, false);
    g_autofree fw_frame_id *merged = fw_variant_representatives(
        fw_profile_frame(profile, 0), fw_frames_count(&profile->frames), false);
    fw_frame_table frames = list_used_frames(pool, &s, lanes, functions, merged);
    bool starts_split = scene->graph->selection->settings.split_states;
    frames.palettes = list_palettes(pool, &s, starts_split ? NULL : merged);
    s.frames = &frames;

    uint32_t left_out = 0;
    json_t *table =
        fw_frame_table_to_json(&frames, forms, functions, merged, &data->needs_whole_font);
    json_t *tree = pack_tree(&s, &left_out);
    data->json = json_pack("{s:o, s:[o], s:o, s:I, s:I}", "frames", table, "trees", tree, "metrics",
                           list_metrics(&s), "leftOut", (json_int_t)left_out, "function",
                           (json_int_t)frames.positions[graph->function]);
    json_object_set_new(data->json, "pins", fw_pins_to_json(&frames, functions));
    json_object_set_new(data->json, "source", fw_source_to_json(&frames, functions, s.columns));
    add_timeline(&s, data->json);
    if (left_out > 0)
        add_costs(&s, functions, data->json);
    if (chart)
        json_object_set_new(data->json, "chart", fw_chart_to_json(chart, lanes, &frames));
    fw_viewer_data_describe(data, scene, graph);
    if (graph->diff)
        json_object_set_new(json_object_get(data->json, "diff"), "columns", list_figures(&s));
}

/*
 * The page can merge states but not part them, so it gets them apart. Folded recursion, though, has
 * run through states and would not merge back the same; nor would a stylist's colours.
 */
bool fw_viewer_data_for_page(const fw_scene *scene, fw_viewer_data *data, fw_error **error)
{
    const fw_graph *graph = scene->graph;
    const fw_selection *merged = graph->selection;
    if (merged->settings.split_states || merged->has_folded || graph->style.fills ||
        !fw_profile_has_states(merged->original)) {
        export_graph(scene, graph, scene->forms, data);
        return true;
    }
    fw_select_settings settings = merged->settings;
    settings.split_states = true;
    settings.messages = (fw_messages){0};
    g_autoptr(fw_selection) selection = fw_selection_new(
        merged->original, &settings, merged->is_diff ? FW_USE_DIFF : FW_USE_SHARES, error);
    g_autoptr(fw_pool) pool = fw_pool_new();
    const fw_graph *split =
        selection ? fw_graph_new(pool, selection, NULL, &graph->settings, error) : NULL;
    if (split)
        export_graph(scene, split, fw_forms_new(pool, &split->selection->profile->frames), data);
    return split != NULL;
}
