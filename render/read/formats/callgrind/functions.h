/* The functions that a file names, numbered as in its call graph. */
#pragma once

#include "model/call_graph/graph.h"
#include "read/formats/callgrind/names.h"

/* What tells one function from another. Each thread has functions of its own. */
typedef struct fw_callgrind_key {
    uint32_t thread;
    fw_callgrind_name object, file, name;
} fw_callgrind_key;

typedef struct fw_callgrind_function {
    fw_callgrind_key key;
    int line;          /* where it is defined, which only Xdebug says; else 0 */
    fw_frame_id frame; /* FW_ROOT_FRAME until it has one */
} fw_callgrind_function;

typedef struct fw_callgrind_functions {
    GArray *list; /* fw_callgrind_function */
    fw_index *by_key;
} fw_callgrind_functions;

fw_callgrind_functions fw_callgrind_functions_empty(fw_pool *pool);

/* The function's number. If it is new, it is added both here and to `graph`. */
uint32_t fw_callgrind_functions_add(fw_callgrind_functions *functions, fw_call_graph *graph,
                                    fw_callgrind_key key);

/* Valid until the next function is added. */
static inline fw_callgrind_function *
fw_callgrind_functions_get(const fw_callgrind_functions *functions, uint32_t number)
{
    return &g_array_index(functions->list, fw_callgrind_function, number);
}
