#include "model/call_graph/unfold.h"

#include "model/call_graph/paths.h"

#include <math.h>

/*
 * Replaces `count` fractions, `stride` apart, with their parts of `cost`. It is the running sum
 * that is rounded, so the parts add up and none is off by more than 1.
 */
static void apportion(double cost, double *fractions, size_t count, size_t stride)
{
    double all = 0;
    for (size_t i = 0; i < count; i++)
        all += fractions[i * stride];

    bool is_whole = cost == round(cost);
    double so_far = 0;
    double given = 0;
    for (size_t i = 0; i < count; i++) {
        so_far += fractions[i * stride];
        double due = so_far < all ? cost * (so_far / all) : cost;
        due = is_whole ? round(due) : due;
        fractions[i * stride] = due - given;
        given = due;
    }
}

/* Turns the fractions into self costs, in place. */
static const double *to_costs(const fw_call_graph *graph, fw_call_paths *found)
{
    const fw_call_path *paths = (const fw_call_path *)found->paths->data;
    double *cells = (double *)found->fractions->data;
    size_t columns = (size_t)graph->costs->columns;
    for (size_t first = 1, end = 1; first < found->paths->len; first = end) {
        while (end < found->paths->len && paths[end].function == paths[first].function)
            end++;
        fw_node_id row = fw_call_graph_get(graph, paths[first].function)->row;
        for (size_t column = 0; column < columns; column++)
            apportion(graph->costs->self[column][row], &cells[first * columns + column],
                      end - first, columns);
    }
    return cells;
}

/* For each path, whether rounding has left a cost in it or below it. */
static bool *find_costly(const GArray *paths, const double *costs, size_t columns)
{
    bool *is_costly = g_new0(bool, paths->len);
    for (size_t at = paths->len; at-- > 1;) {
        for (size_t column = 0; column < columns; column++)
            is_costly[at] |= costs[at * columns + column] != 0;
        is_costly[g_array_index(paths, fw_call_path, at).parent] |= is_costly[at];
    }
    return is_costly;
}

static uint32_t add_paths(fw_profile *profile, const fw_call_graph *graph, const GArray *paths,
                          const double *costs)
{
    fw_tree *tree = &profile->tree;
    size_t columns = (size_t)tree->columns;
    g_autofree bool *is_costly = find_costly(paths, costs, columns);
    g_autofree fw_node_id *nodes = g_new0(fw_node_id, paths->len);
    uint32_t deepest = 0;
    for (size_t at = 1; at < paths->len; at++) {
        if (!is_costly[at])
            continue;
        fw_call_path path = g_array_index(paths, fw_call_path, at);
        const fw_call_graph_function *function = fw_call_graph_get(graph, path.function);
        fw_node_id parent = nodes[path.parent];
        if (path.parent == 0 && function->thread != FW_ROOT_FRAME)
            parent = fw_tree_child(tree, FW_ROOT, function->thread);
        if (path.is_pool)
            parent = fw_tree_child(
                tree, parent, fw_frames_add(&profile->frames, (fw_frame){.name = "[small calls]"}));

        nodes[at] = function->frame ? fw_tree_child(tree, parent, function->frame) : parent;
        for (size_t column = 0; column < columns; column++)
            fw_tree_add(tree, (int)column, nodes[at], costs[at * columns + column]);
        deepest = MAX(deepest, path.depth);
    }
    return deepest;
}

uint32_t fw_call_graph_unfold(const fw_call_graph *graph, fw_profile *profile)
{
    g_auto(fw_call_dag) dag = fw_call_dag_of(graph);
    g_auto(fw_call_paths) found = fw_call_paths_of(graph, &dag);
    if (!dag.is_tree)
        profile->caveat =
            "Call paths are estimated from caller-callee costs; self costs are exact.";
    return add_paths(profile, graph, found.paths, to_costs(graph, &found));
}
