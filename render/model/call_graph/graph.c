#include "model/call_graph/graph.h"

fw_call_graph fw_call_graph_empty(fw_pool *pool)
{
    return (fw_call_graph){.functions = fw_pool_array(pool, sizeof(fw_call_graph_function)),
                           .costs = fw_tree_new(pool, 0)};
}

uint32_t fw_call_graph_add(fw_call_graph *graph)
{
    uint32_t number = graph->functions->len;
    fw_call_graph_function function = {.row = fw_tree_append(graph->costs, FW_ROOT, number)};
    g_array_append_val(graph->functions, function);
    return number;
}
