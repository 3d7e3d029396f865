/* Counts ticks into the profile, whether they come from a log or from its processed form. */
#pragma once

#include "read/reader/reader.h"

typedef struct fw_v8_tally {
    fw_reader *reader;
    fw_track *track;
    int samples; /* the column */
    size_t count;
    double first, now; /* microseconds */
} fw_v8_tally;

/* Adds the metric "samples". */
fw_v8_tally fw_v8_tally_begin(fw_reader *reader);

/* One tick at `time` microseconds. FW_ROOT stands for a stack of which nothing is known. */
void fw_v8_tally_add(fw_v8_tally *tally, fw_node_id leaf, double time);

/* Adds the metric "cpu" if the `interval` between ticks, in microseconds, is not 0. */
void fw_v8_tally_end(fw_v8_tally *tally, double interval);
