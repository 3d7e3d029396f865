/*
 * The paths through a call graph, with the fraction of its function that each stands for. A
 * function is taken to behave alike for all callers, and is shared out by what each link cost.
 *
 * Paths can be exponentially many. So all the small ones that end in one function are pooled into a
 * single path, which leaps to it from the last call that they have in common. A function's
 * fractions thus still add up to 1, and there is at most one small path for each function.
 */
#pragma once

#include "model/call_graph/dag.h"

typedef struct fw_call_path {
    uint32_t parent; /* lower than its own number. Path 0 is the empty one */
    uint32_t function;
    uint32_t depth;
    uint32_t shortcut; /* an ancestor, chosen so that any other is a logarithm of steps away */
    bool is_pool;
} fw_call_path;

typedef struct fw_call_paths {
    GArray *paths;     /* fw_call_path; those of one function are adjacent */
    GArray *fractions; /* double: [path][column] */
} fw_call_paths;

/* Small is under a millionth of every metric, or more if that would leave too many paths. */
fw_call_paths fw_call_paths_of(const fw_call_graph *graph, const fw_call_dag *dag);
void fw_call_paths_clear(fw_call_paths *paths);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_call_paths, fw_call_paths_clear)
