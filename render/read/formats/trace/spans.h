/* The spans of a trace. Events come in any order, so all are held until the input ends. */
#pragma once

#include "read/formats/trace/sweep.h"

typedef struct fw_trace_spans fw_trace_spans;

fw_trace_spans *fw_trace_spans_new(fw_trace_threads *threads);

/* Keeps the event if it is a span, or one end of one. */
void fw_trace_spans_take(fw_trace_spans *spans, const fw_trace_event *event);

/* Says that clang wrote the trace, which its events do not always tell. */
void fw_trace_spans_from_clang(fw_trace_spans *spans);

/* To be called once, after the last event. Returns whether there is any span. */
bool fw_trace_spans_finish(fw_trace_spans *spans);

/* Adds the finished spans to the profile. It makes notes only if they `are_shown`. */
void fw_trace_spans_add(fw_trace_spans *spans, fw_trace_columns columns, bool are_shown);
