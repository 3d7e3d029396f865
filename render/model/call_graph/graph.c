#include "model/call_graph/graph.h"

fw_call_graph fw_call_graph_empty(void)
{
    fw_call_graph graph = {.functions = g_array_new(FALSE, FALSE, sizeof(fw_call_graph_function))};
    fw_tree_init(&graph.costs);
    return graph;
}

void fw_call_graph_clear(fw_call_graph *graph)
{
    g_array_unref(graph->functions);
    fw_tree_clear(&graph->costs);
}

uint32_t fw_call_graph_add(fw_call_graph *graph)
{
    uint32_t number = graph->functions->len;
    fw_call_graph_function function = {.row = fw_tree_append(&graph->costs, FW_ROOT, number)};
    g_array_append_val(graph->functions, function);
    return number;
}
