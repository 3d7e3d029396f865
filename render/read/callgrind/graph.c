#include "read/callgrind/graph.h"

fw_callgrind_graph fw_callgrind_graph_empty(void)
{
    fw_callgrind_graph graph = {
        .functions = g_array_new(FALSE, FALSE, sizeof(fw_callgrind_function)),
    };
    fw_index_init(&graph.by_key);
    fw_tree_init(&graph.costs);
    return graph;
}

void fw_callgrind_graph_clear(fw_callgrind_graph *graph)
{
    g_array_unref(graph->functions);
    fw_index_clear(&graph->by_key);
    fw_tree_clear(&graph->costs);
}

uint32_t fw_callgrind_graph_add(fw_callgrind_graph *graph, fw_callgrind_key key)
{
    /* The index cannot hold 0, so it counts from 1. */
    uint32_t hash = (uint32_t)XXH3_64bits(&key, sizeof key);
    fw_probe probe = fw_index_probe(&graph->by_key, hash);
    for (uint32_t id; (id = fw_probe_next(&probe));)
        if (memcmp(&key, &fw_callgrind_graph_get(graph, id - 1)->key, sizeof key) == 0)
            return id - 1;

    uint32_t number = graph->functions->len;
    fw_callgrind_function function = {key, .row = fw_tree_append(&graph->costs, FW_ROOT, number)};
    g_array_append_val(graph->functions, function);
    fw_index_insert(&graph->by_key, hash, number + 1);
    return number;
}
