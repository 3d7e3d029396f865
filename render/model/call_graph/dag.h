/* A call graph without its cycles. */
#pragma once

#include "model/call_graph/graph.h"

typedef struct fw_call_link {
    uint32_t caller, callee;
    fw_node_id row; /* in the graph's `costs` */
} fw_call_link;

typedef struct fw_call_dag {
    uint32_t *order;     /* all functions, each after its callers */
    fw_call_link *links; /* by callee: those into f are from first[f] up to first[f + 1] */
    uint32_t *first;
    bool is_tree; /* the graph had no cycle, and no function with two callers */
} fw_call_dag;

/*
 * Walks the graph depth first, the costliest way first, and leaves out each link back to a function
 * that it is still in. The first column decides, so that all metrics get trees of one shape.
 */
fw_call_dag fw_call_dag_of(const fw_call_graph *graph);
void fw_call_dag_clear(fw_call_dag *dag);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_call_dag, fw_call_dag_clear)
