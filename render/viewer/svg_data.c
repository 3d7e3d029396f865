/* What an SVG carries for its script. read/formats/drawn/own.c reads it back. */
#include "base/limits.h"
#include "viewer/chart_data.h"
#include "viewer/data.h"
#include "viewer/diff_data.h"
#include "viewer/frame_table.h"
#include "viewer/packed_tree.h"
#include "viewer/pin_data.h"
#include "viewer/values.h"

enum {
    DEFAULT_DETAIL = 20000
};

static int budget_of(const fw_scene *scene)
{
    return scene->settings.detail < 0 ? DEFAULT_DETAIL : scene->settings.detail;
}

/* Spans, down to as small a share as fits in the budget; at the least, those that are drawn. */
static GArray *detailed_spans(const fw_scene *scene, fw_panel_type panel, bool is_absent)
{
    const fw_graph *graph = scene->graph;
    int detail = budget_of(scene);
    fw_span_rules drawn = fw_graph_rules(graph, &scene->settings, panel);
    if (is_absent)
        drawn = fw_graph_absent_rules(graph, drawn);
    if (drawn.folds_chains) /* the script does that, and so needs all their frames */
        drawn.max_depth = FW_MAX_STACK_DEPTH + 1;
    drawn.folds_chains = false;
    fw_span_rules rules = drawn;
    rules.max_depth = FW_MAX_STACK_DEPTH + 1;
    rules.max_spans = (uint32_t)detail;
    rules.min_share = 0;

    GArray *spans = NULL;
    if (detail == 0 || graph->selection->profile->tree.count <= (uint32_t)detail)
        spans = fw_graph_spans(graph, panel, &rules);
    /* The number of spans grows about as their least share shrinks; aim a little under. */
    rules.min_share = drawn.min_share * 1.25 * scene->boxes->len / MAX(detail, 1);
    while (!spans && rules.min_share > 0 && rules.min_share < drawn.min_share) {
        spans = fw_graph_spans(graph, panel, &rules);
        rules.min_share *= 3;
    }
    return spans ? spans : fw_graph_spans(graph, panel, &drawn);
}

/* In a diff, a span's width is followed by the figures of its total, and of its self weight. */
static json_t *pack(const GArray *spans, const fw_frame_table *frames)
{
    const fw_diff *diff = frames->graph->diff;
    double self[1 + 2 * FW_MOST_FIGURES] = {0};
    double rest[1 + 2 * FW_MOST_FIGURES] = {0};
    size_t figures = diff ? fw_change_to_figures(diff->comparison, (fw_change){0}, self + 1) : 0;
    fw_packed_tree tree = fw_packed_tree_start(1 + 2 * figures);
    for (unsigned i = 0; i < spans->len; i++) {
        const fw_span *span = &g_array_index(spans, fw_span, i);
        self[0] = span->self;
        rest[0] = span->rest;
        if (diff) {
            fw_change_to_figures(diff->comparison, span->change, self + 1);
            fw_change_to_figures(diff->comparison, span->own_change, self + 1 + figures);
        }
        fw_packed_tree_add(&tree, frames->positions[span->frame], span->depth, self, rest);
    }
    return fw_packed_tree_finish(&tree);
}

/* A GArray of fw_span for each panel or lane. */
static GPtrArray *list_panels(const fw_scene *scene)
{
    const fw_graph *graph = scene->graph;
    if (graph->chart)
        return fw_chart_detail(graph, &scene->settings, graph->chart,
                               MIN(graph->chart->lanes->len, (unsigned)scene->settings.max_lanes),
                               budget_of(scene));

    GPtrArray *panels = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (int is_absent = 0; is_absent <= (graph->diff != NULL); is_absent++) {
        if (graph->function) {
            g_ptr_array_add(panels, detailed_spans(scene, FW_PANEL_CALLERS, is_absent));
            g_ptr_array_add(panels, detailed_spans(scene, FW_PANEL_CALLEES, is_absent));
        } else {
            g_ptr_array_add(panels, detailed_spans(scene, fw_graph_panel(graph), is_absent));
        }
    }
    return panels;
}

/* For each frame, the first of its function in order of name, whatever the order of input. */
static fw_frame_id *list_functions(const fw_frames *frames)
{
    fw_frame_id *firsts = g_new0(fw_frame_id, fw_frames_count(frames));
    for (fw_frame_id id = 1; id < fw_frames_count(frames); id++) {
        fw_frame_id *first = &firsts[fw_frames_function(frames, id)];
        if (!*first ||
            fw_frame_compare(fw_frames_get(frames, id), fw_frames_get(frames, *first)) < 0)
            *first = id;
    }
    for (fw_frame_id id = 1; id < fw_frames_count(frames); id++)
        firsts[id] = firsts[fw_frames_function(frames, id)];
    return firsts;
}

static bool *find_wanted(const fw_graph *graph, const GPtrArray *panels,
                         const fw_frame_id *functions)
{
    uint32_t count = fw_frames_count(&graph->selection->profile->frames);
    bool *is_wanted = g_new0(bool, count);
    for (unsigned i = 0; i < panels->len; i++)
        fw_spans_flag_frames(g_ptr_array_index(panels, i), is_wanted);
    for (unsigned i = 0; i < graph->pins->len; i++)
        is_wanted[functions[g_array_index(graph->pins, fw_pin, i).function]] = true;
    for (fw_frame_id id = 1; id < count; id++)
        is_wanted[functions[id]] |= is_wanted[id];
    return is_wanted;
}

fw_viewer_data fw_viewer_data_for_svg(const fw_scene *scene)
{
    const fw_graph *graph = scene->graph;
    const fw_selection *selection = graph->selection;
    g_autoptr(GPtrArray) panels = list_panels(scene);
    g_autofree fw_frame_id *functions = list_functions(&selection->profile->frames);
    g_autofree bool *is_wanted = find_wanted(graph, panels, functions);
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_frame_table frames = fw_frame_table_new(pool, graph, &scene->settings, is_wanted);
    json_t *trees = json_array();
    for (unsigned i = 0; !graph->chart && i < panels->len; i++)
        json_array_append_new(trees, pack(g_ptr_array_index(panels, i), &frames));

    fw_viewer_data data = {0};
    json_t *table =
        fw_frame_table_to_json(&frames, scene->forms, functions, NULL, &data.needs_whole_font);
    data.json = json_pack("{s:o, s:o, s:[o], s:f, s:f}", "frames", table, "trees", trees, "metrics",
                          fw_viewer_metric(&selection->metric), "total", graph->whole,
                          "functionSelf", scene->function_self.value);
    json_object_set_new(data.json, "pins", fw_pins_to_json(&frames, functions));
    if (graph->chart)
        json_object_set_new(data.json, "chart", fw_chart_to_json(graph->chart, panels, &frames));
    fw_viewer_data_describe(&data, scene, graph);
    return data;
}
