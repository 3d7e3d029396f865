/* Counts ticks into the profile, whether they come from a log or from its processed form. */
#pragma once

#include "read/reader/reader.h"

typedef struct fw_v8_counter {
    fw_reader *reader;
    fw_track *track;
    int samples; /* the column */
    size_t count;
    double first, now; /* microseconds */
} fw_v8_counter;

/* Adds the metric "samples". */
fw_v8_counter fw_v8_counter_begin(fw_reader *reader);

/* One tick at `time` microseconds. FW_ROOT stands for a stack of which nothing is known. */
void fw_v8_counter_add(fw_v8_counter *counter, fw_node_id leaf, double time);

/* Adds the metric "cpu" if the `interval` between ticks, in microseconds, is not 0. */
void fw_v8_counter_end(fw_v8_counter *counter, double interval);
