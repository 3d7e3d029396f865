/*
 * A call graph: each function's own cost, and that of each link to a callee. It is all that some
 * profilers record, and model/call_graph/unfold.h estimates a call tree from it.
 */
#pragma once

#include "model/tree.h"

#include <glib.h>

typedef struct fw_call_graph_function {
    fw_node_id row;     /* in the graph's `costs` */
    fw_frame_id frame;  /* FW_ROOT_FRAME for a caller that has no cost and is not shown */
    fw_frame_id thread; /* FW_ROOT_FRAME for none */
} fw_call_graph_function;

typedef struct fw_call_graph {
    GArray *functions; /* fw_call_graph_function */
    /*
     * A tree of two levels, with the profile's columns, and functions' numbers in place of frames.
     * The first level has their own costs, and the second what their calls of each callee cost.
     */
    fw_tree *costs;
} fw_call_graph;

fw_call_graph fw_call_graph_empty(fw_pool *pool);

/* Returns the new function's number, from 0. */
uint32_t fw_call_graph_add(fw_call_graph *graph);

/* Valid until the next function is added. */
static inline fw_call_graph_function *fw_call_graph_get(const fw_call_graph *graph,
                                                        uint32_t function)
{
    return &g_array_index(graph->functions, fw_call_graph_function, function);
}

/* The link's row in `costs`, added if need be. */
static inline fw_node_id fw_call_graph_link(fw_call_graph *graph, uint32_t caller, uint32_t callee)
{
    return fw_tree_child(graph->costs, fw_call_graph_get(graph, caller)->row, callee);
}
