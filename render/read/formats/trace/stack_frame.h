/* One entry of a trace's `stackFrames`. */
#pragma once

#include "read/reader/reader.h"

/* Its members as they are written; empty if absent. */
typedef struct fw_trace_stack_frame {
    fw_slice name, category;
    fw_slice line, column; /* where the function starts */
} fw_trace_stack_frame;

/* Adds the frame for an entry, whose name may end in a place: "render(/app/index.js:12:3)". */
fw_frame_id fw_trace_add_stack_frame(fw_reader *reader, fw_trace_stack_frame entry);
