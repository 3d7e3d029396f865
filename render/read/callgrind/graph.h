/* All that a file says outright: each function's own cost, and that of each link to a callee. */
#pragma once

#include "read/callgrind/names.h"

/* What tells one function from another. Each thread has a graph of its own. */
typedef struct fw_callgrind_key {
    uint32_t thread;
    fw_callgrind_name object, file, name;
} fw_callgrind_key;

typedef struct fw_callgrind_function {
    fw_callgrind_key key;
    int line;          /* 0 if unknown */
    fw_node_id row;    /* in the graph's `costs` */
    fw_frame_id frame; /* FW_ROOT_FRAME until it has one */
} fw_callgrind_function;

typedef struct fw_callgrind_graph {
    GArray *functions; /* fw_callgrind_function */
    fw_index by_key;
    /*
     * A tree of two levels, with the profile's columns, and functions' numbers in place of frames.
     * The first level has their own costs, and the second what their calls of each callee cost.
     */
    fw_tree costs;
} fw_callgrind_graph;

fw_callgrind_graph fw_callgrind_graph_empty(void);
void fw_callgrind_graph_clear(fw_callgrind_graph *graph);

/* The function's number, from 0. It is added if need be. */
uint32_t fw_callgrind_graph_add(fw_callgrind_graph *graph, fw_callgrind_key key);

/* Valid until the next function is added. */
static inline fw_callgrind_function *fw_callgrind_graph_get(const fw_callgrind_graph *graph,
                                                            uint32_t function)
{
    return &g_array_index(graph->functions, fw_callgrind_function, function);
}

/* The link's row in `costs`, added if need be. */
static inline fw_node_id fw_callgrind_graph_link(fw_callgrind_graph *graph, uint32_t caller,
                                                 uint32_t callee)
{
    return fw_tree_child(&graph->costs, fw_callgrind_graph_get(graph, caller)->row, callee);
}
