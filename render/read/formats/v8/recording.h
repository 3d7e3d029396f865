/* The object that V8's CPU profiler gives: a whole .cpuprofile, or one chunk of it in a trace. */
#pragma once

#include "read/formats/v8/nodes.h"

/* Appends the nodes, samples and times of the object that comes next to those of `calls`. */
void fw_v8_read_recording(fw_v8_nodes *nodes, fw_v8_calls *calls, fw_json *json);

/* Appends the list of times that comes next, which a trace keeps beside that object. */
void fw_v8_read_times(fw_v8_calls *calls, fw_json *json, bool are_absolute);

/* The same for the samples' lines. To be called for every chunk: one without them gets zeros. */
void fw_v8_read_lines(fw_v8_calls *calls, fw_json *json);
