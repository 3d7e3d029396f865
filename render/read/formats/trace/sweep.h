/* Makes a call tree of one thread's spans, in which a span calls those that start during it. */
#pragma once

#include "read/formats/trace/threads.h"

typedef struct fw_trace_span {
    int64_t start, end; /* nanoseconds; the end is not before the start */
    fw_frame_id frame;
    uint32_t rank; /* of two spans with the same times, the lower is the caller */
} fw_trace_span;

typedef struct fw_trace_columns {
    int wall;
    int calls; /* may be FW_NO_METRIC */
} fw_trace_columns;

/*
 * Sorts `spans`, and adds them to the profile and to a new track. A span that outlasts its caller
 * is cut there; the result is the time that was lost so.
 */
double fw_trace_sweep(const fw_trace_threads *threads, uint32_t thread, GArray *spans,
                      fw_trace_columns columns);
