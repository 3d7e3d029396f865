/* The costs of each function's lines, and of the calls on them, until the functions have frames. */
#pragma once

#include "read/formats/callgrind/costs.h"
#include "read/formats/callgrind/functions.h"

typedef struct fw_callgrind_lines fw_callgrind_lines;

fw_callgrind_lines *fw_callgrind_lines_new(const fw_callgrind_header *header);

/* `file` is the one that the line is in, which for inlined code is not the function's. */
void fw_callgrind_lines_add(fw_callgrind_lines *lines, uint32_t function, fw_callgrind_name file,
                            const fw_callgrind_costs *costs);
void fw_callgrind_lines_add_call(fw_callgrind_lines *lines, uint32_t function, uint32_t callee,
                                 fw_callgrind_name file, const fw_callgrind_costs *costs);

/* Gives them to the reader as its `line_shares`. */
void fw_callgrind_lines_share(const fw_callgrind_lines *lines,
                              const fw_callgrind_functions *functions,
                              const fw_callgrind_names *names);
