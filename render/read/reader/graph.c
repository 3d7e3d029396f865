#include "read/reader/graph.h"

#include "model/call_graph/unfold.h"

fw_call_graph fw_reader_call_graph(fw_reader *reader)
{
    fw_call_graph graph = fw_call_graph_empty(reader->pool);
    while (graph.costs->columns < reader->profile->tree.columns)
        fw_tree_add_column(graph.costs);
    fw_call_graph_add(&graph);
    return graph;
}

void fw_call_graph_define(fw_call_graph *graph, uint32_t function, fw_frame_id frame)
{
    if (function == graph->functions->len)
        fw_call_graph_add(graph);
    fw_call_graph_get(graph, function)->frame = frame;
}

void fw_reader_unfold(fw_reader *reader, const fw_call_graph *graph)
{
    if (!reader->log->error &&
        fw_reader_check_depth(reader, fw_call_graph_unfold(graph, reader->profile)))
        fw_reader_check_size(reader);
}
