/* The tables `samples` and `stackFrames` beside a trace's events, as Hermes writes them. */
#pragma once

#include "read/formats/trace/threads.h"

typedef struct fw_trace_samples fw_trace_samples;

fw_trace_samples *fw_trace_samples_new(fw_trace_threads *threads);

/* Keeps one entry of `samples`. */
void fw_trace_samples_take(fw_trace_samples *samples, const fw_trace_event *entry);

/* Reads the value of `stackFrames`. */
void fw_trace_samples_read_frames(fw_trace_samples *samples, fw_json *json);

/* Adds them, if there are any, to a metric of their own. `is_cut` if the input ended early. */
void fw_trace_samples_add(fw_trace_samples *samples, bool is_cut);
