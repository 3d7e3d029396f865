#include "read/callgrind/unfold.h"

#include "read/callgrind/paths.h"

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
static const double *to_costs(const fw_callgrind_graph *graph, fw_callgrind_paths *found)
{
    const fw_callgrind_path *paths = (const fw_callgrind_path *)found->paths->data;
    double *cells = (double *)found->fractions->data;
    size_t columns = (size_t)graph->costs.columns;
    for (size_t first = 1, end = 1; first < found->paths->len; first = end) {
        while (end < found->paths->len && paths[end].function == paths[first].function)
            end++;
        fw_node_id row = fw_callgrind_graph_get(graph, paths[first].function)->row;
        for (size_t column = 0; column < columns; column++)
            apportion(graph->costs.self[column][row], &cells[first * columns + column], end - first,
                      columns);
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
        is_costly[g_array_index(paths, fw_callgrind_path, at).parent] |= is_costly[at];
    }
    return is_costly;
}

static fw_node_id thread_root(fw_reader *reader, uint32_t thread)
{
    if (thread == 0)
        return FW_ROOT;
    g_autofree char *name = g_strdup_printf("Thread %u", thread);
    return fw_reader_thread(reader, fw_slice_of(name), (fw_slice){0});
}

static void add_paths(fw_reader *reader, const fw_callgrind_graph *graph, const GArray *paths,
                      const double *costs)
{
    fw_tree *tree = &reader->profile->tree;
    size_t columns = (size_t)tree->columns;
    g_autofree bool *is_costly = find_costly(paths, costs, columns);
    g_autofree fw_node_id *nodes = g_new0(fw_node_id, paths->len);
    for (size_t at = 1; at < paths->len; at++) {
        if (!is_costly[at])
            continue;
        fw_callgrind_path path = g_array_index(paths, fw_callgrind_path, at);
        const fw_callgrind_function *function = fw_callgrind_graph_get(graph, path.function);
        fw_node_id parent =
            path.parent != 0 ? nodes[path.parent] : thread_root(reader, function->key.thread);
        if (path.is_pool)
            parent = fw_reader_remark(reader, parent, "[small calls]");

        nodes[at] = fw_tree_child(tree, parent, function->frame);
        for (size_t column = 0; column < columns; column++)
            fw_tree_add(tree, (int)column, nodes[at], costs[at * columns + column]);
        if (!fw_reader_check_depth(reader, path.depth) || !fw_reader_check_size(reader))
            return;
    }
}

void fw_callgrind_unfold(fw_reader *reader, const fw_callgrind_graph *graph)
{
    g_auto(fw_callgrind_dag) dag = fw_callgrind_dag_of(graph);
    g_auto(fw_callgrind_paths) found = fw_callgrind_paths_of(graph, &dag);
    add_paths(reader, graph, found.paths, to_costs(graph, &found));
    if (!dag.is_tree)
        reader->profile->caveat =
            "Call paths are estimated from caller-callee costs; self costs are exact.";
}
