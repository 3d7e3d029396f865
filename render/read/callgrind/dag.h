/* A call graph without its cycles. */
#pragma once

#include "read/callgrind/graph.h"

typedef struct fw_callgrind_link {
    uint32_t caller, callee;
    fw_node_id row; /* in the graph's `costs` */
} fw_callgrind_link;

typedef struct fw_callgrind_dag {
    uint32_t *order;          /* all functions, each after its callers */
    fw_callgrind_link *links; /* by callee: those into f are from first[f] up to first[f + 1] */
    uint32_t *first;
    bool is_tree; /* the graph had no cycle, and no function with two callers */
} fw_callgrind_dag;

/*
 * Walks the graph depth first, the costliest way first, and leaves out each link back to a function
 * that it is still in. The first column decides, so that all metrics get trees of one shape.
 */
fw_callgrind_dag fw_callgrind_dag_of(const fw_callgrind_graph *graph);
void fw_callgrind_dag_clear(fw_callgrind_dag *dag);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_callgrind_dag, fw_callgrind_dag_clear)
