/* What one column of weights measures. */
#pragma once

#include "base/units.h"

/* What may be done with a metric. */
typedef enum fw_role {
    FW_ROLE_WEIGHT,  /* time, bytes or events */
    FW_ROLE_SAMPLES, /* a count of real samples, from which noise can be judged */
    FW_ROLE_CALLS,   /* belongs to its frame: does not pass to the caller when that is hidden */
    FW_ROLE_SIGNED,  /* may be negative: suits a table, not a width */
} fw_role;

/* Stands for "none" wherever a metric's position is expected. */
#define FW_NO_METRIC (-1)

/* The other columns that a metric may be tied to. */
typedef enum fw_companion {
    FW_COMPANION_SAMPLES, /* the number of samples behind each weight */
    FW_COMPANION_BEFORE,  /* the same measure from an earlier run: the other side of a diff */
    FW_COMPANION_COUNT,
} fw_companion;

typedef struct fw_metric {
    const char *name;
    const char *alias; /* the profiler's own word for it, which --metric also takes; or "" */
    const char *label; /* of a count: what is counted, in the plural. Otherwise "" */
    fw_unit unit;
    fw_role role;
    int companions[FW_COMPANION_COUNT];
} fw_metric;

/* Whether their weights can be added up: cycles are not samples. */
bool fw_metric_agrees(const fw_metric *a, const fw_metric *b);

/* "nanoseconds", "bytes", or a count's label. */
const char *fw_metric_unit_word(const fw_metric *metric);

/* "1,204 samples", "1 sample" or "2.58 s". The caller frees it. */
char *fw_metric_describe(const fw_metric *metric, double value);
