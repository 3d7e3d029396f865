/* What a recording can measure, and the columns for what this one does. */
#pragma once

#include "read/formats/jfr/stacks.h"

/* The first of these that has any weight is the default. */
typedef enum fw_jfr_measure {
    FW_JFR_CPU_TIME, /* is recorded only on request, and unlike the next sees native code */
    FW_JFR_CPU,
    FW_JFR_TRIGGERED, /* samples that something other than a clock set off, such as cache misses */
    FW_JFR_WALL,
    FW_JFR_ALLOC,
    FW_JFR_TLAB,
    FW_JFR_MALLOC,
    FW_JFR_LIVE,
    FW_JFR_LOCK,
    FW_JFR_PARK,
    FW_JFR_NATIVE,
    FW_JFR_SLEEPING,
    FW_JFR_TLAB_NEW,
    FW_JFR_TLAB_OUTSIDE,
    FW_JFR_UNFREED,
    FW_JFR_MEASURE_COUNT,
} fw_jfr_measure;

typedef struct fw_jfr_metrics {
    fw_reader *reader;
    int columns[FW_JFR_MEASURE_COUNT]; /* FW_NO_METRIC until it is opened */
} fw_jfr_metrics;

fw_jfr_metrics fw_jfr_metrics_empty(fw_reader *reader);

/* Gives a measure its column, unless it has one. `alias` may be NULL, to leave that as it is. */
void fw_jfr_open_metric(fw_jfr_metrics *metrics, fw_jfr_measure measure, const char *alias);

/* Starts to fetch what fw_jfr_charge() will add to. */
static inline void fw_jfr_prefetch_charge(const fw_jfr_metrics *metrics, fw_jfr_measure measure,
                                          fw_node_id node)
{
    __builtin_prefetch(&metrics->reader->profile->tree.self[metrics->columns[measure]][node]);
}

/* Counts one event of an open measure, in the tree and against the track's last sample. */
void fw_jfr_charge(const fw_jfr_metrics *metrics, fw_jfr_measure measure, fw_jfr_place place,
                   double weight);

/* Sets the profile's default metric, and says so if the choice was not the user's. */
void fw_jfr_choose_default(const fw_jfr_metrics *metrics);
