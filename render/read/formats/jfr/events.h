/* Adds the events that have stacks to the profile, chunk by chunk. */
#pragma once

#include "read/formats/jfr/heap.h"
#include "read/formats/jfr/settings.h"

/* All that outlasts a chunk. */
typedef struct fw_jfr_recording {
    fw_reader *reader;
    fw_jfr_metrics metrics;
    fw_jfr_settings jdk, async_profiler; /* one file may hold chunks of both */
    fw_jfr_heap heap;
    GHashTable *tracks; /* see fw_jfr_stacks */
    size_t chunks;
    uint64_t epoch; /* the first chunk's start: a double cannot hold nanoseconds since 1970 */
    int64_t lost;   /* CPU time samples that the JVM says it could not keep */
} fw_jfr_recording;

fw_jfr_recording fw_jfr_recording_new(fw_reader *reader);

void fw_jfr_add_events(fw_jfr_recording *recording, const fw_jfr_chunk *chunk);

/* Follows the last chunk. */
void fw_jfr_recording_finish(fw_jfr_recording *recording);
