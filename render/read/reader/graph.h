/* An input that has only functions and the links between them, from which paths are estimated. */
#pragma once

#include "model/call_graph/graph.h"
#include "read/reader/reader.h"

/* The caller of what was called from outside the profile. It is no frame. */
#define FW_OUTSIDE 0

/* A graph with the profile's metrics, and FW_OUTSIDE as its only function. */
fw_call_graph fw_reader_call_graph(fw_reader *reader);

/* Gives a function its frame. Numbers come in order, as those of syntax/keys.h do. */
void fw_call_graph_define(fw_call_graph *graph, uint32_t function, fw_frame_id frame);

static inline double *fw_call_graph_self(const fw_call_graph *graph, uint32_t function, int column)
{
    return &graph->costs->self[column][fw_call_graph_get(graph, function)->row];
}

static inline void fw_call_graph_weigh(fw_call_graph *graph, uint32_t caller, uint32_t callee,
                                       int column, double cost)
{
    fw_tree_add(graph->costs, column, fw_call_graph_link(graph, caller, callee), cost);
}

/* Fills the profile's tree. */
void fw_reader_unfold(fw_reader *reader, const fw_call_graph *graph);
