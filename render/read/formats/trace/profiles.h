/* The V8 CPU profiles in a trace, in chunks. Each is the object of a .cpuprofile: v8/ reads it. */
#pragma once

#include "read/formats/trace/threads.h"

typedef struct fw_trace_profiles fw_trace_profiles;

fw_trace_profiles *fw_trace_profiles_new(fw_trace_threads *threads);

/* Keeps the event if it is a profile, or a part of one. */
void fw_trace_profiles_take(fw_trace_profiles *profiles, const fw_trace_event *event);

/* Adds those that have samples, as fw_v8_add_samples() does. `is_cut` if the input ended early. */
void fw_trace_profiles_add(fw_trace_profiles *profiles, bool is_cut);
