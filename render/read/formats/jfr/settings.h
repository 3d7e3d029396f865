/* What a recording's settings say about its samples. None of their text is kept. */
#pragma once

#include "read/formats/jfr/metrics.h"

/* Intervals are in nanoseconds, and 0 if they are not given. */
typedef struct fw_jfr_settings {
    fw_jfr_measure execution; /* what jdk.ExecutionSample measures */
    bool has_wall_too;        /* those of its samples that have a thread state are wall-clock */
    double execution_interval, wall_interval, native_interval;
} fw_jfr_settings;

/* What holds until a chunk says otherwise. */
fw_jfr_settings fw_jfr_settings_default(void);

/* async-profiler states its settings only in its first chunk, so a chunk with none changes none. */
void fw_jfr_settings_update(fw_jfr_settings *settings, const fw_jfr_chunk *chunk);

/* The time that one sample of a measure stands for; 0 if that is not known. */
double fw_jfr_interval(const fw_jfr_settings *settings, fw_jfr_measure measure);
