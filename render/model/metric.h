/* What one column of weights measures. */
#pragma once

#include "base/slice.h"
#include "base/units.h"

/* What may be done with a metric. */
typedef enum fw_role {
    FW_ROLE_WEIGHT,  /* time, bytes or events */
    FW_ROLE_SAMPLES, /* a count of real samples, from which noise can be judged */
    FW_ROLE_CALLS,   /* belongs to its frame: does not pass to the caller when that is hidden */
    FW_ROLE_SIGNED,  /* may be negative: suits a table, not a width */
} fw_role;

/* "weight" and so on, and the reverse, which takes any other word for FW_ROLE_WEIGHT. */
const char *fw_role_name(fw_role role);
fw_role fw_role_named(fw_slice name);

/* Stands for "none" wherever a metric's position is expected. */
#define FW_NO_METRIC (-1)

/* The other columns that a metric may be tied to. */
typedef enum fw_companion {
    FW_COMPANION_SAMPLES,   /* the number of samples behind each weight */
    FW_COMPANION_BEFORE,    /* the same metric in the series before: see model/series.h */
    FW_COMPANION_UNCOUNTED, /* the part of it from threads or inputs that do not count calls */
    FW_COMPANION_COUNT,
} fw_companion;

typedef enum fw_side {
    FW_BEFORE,
    FW_AFTER,
    FW_SIDES,
} fw_side;

/* Why weight was left out while reading: a tree no longer knows what these options ask. */
typedef enum fw_unread {
    FW_UNREAD_LABEL,
    FW_UNREAD_TIME, /* outside --from and --to */
    FW_UNREAD_COUNT,
} fw_unread;

/* A sample type as a pprof input wrote it. pprof merges only the types that are spelled alike. */
typedef struct fw_spelling {
    const char *type, *unit; /* both NULL for a metric of any other input */
    double scale;            /* from that unit to the metric's */
} fw_spelling;

typedef struct fw_metric {
    const char *name;
    const char *alias; /* the profiler's own word for it, which --metric also takes; or "" */
    const char *label; /* of a count: what is counted, in the plural. Otherwise "" */
    fw_unit unit;
    fw_role role;
    int companions[FW_COMPANION_COUNT];
    int first_run, runs; /* the adjacent columns that it is the mean of; `runs` is 0 if none are */
    double unread[FW_UNREAD_COUNT];
    double interval; /* the usual weight of a sample, if each also bears any stall after it; or 0 */
    bool is_partial; /* some of the inputs that were added together lack it */
    bool is_difference; /* it is only what grew, and its before side only what shrank */
    fw_spelling spelling;
} fw_metric;

/* Whether they are in one unit: cycles are not samples. */
bool fw_metric_agrees(const fw_metric *a, const fw_metric *b);

/* Whether its name tells no more than its unit: "time", "samples" or "bytes". */
bool fw_metric_is_general(const fw_metric *metric);

/* Whether they may measure the same thing: in one unit, and of one name unless one is general. */
bool fw_metric_is_like(const fw_metric *a, const fw_metric *b);

/* Whether it is time on a processor, under any profiler's name for that. */
bool fw_metric_is_cpu_time(const fw_metric *metric);

/* Whether a profiler was set to the same interval for both. Load stretches it a little. */
static inline bool fw_intervals_agree(double a, double b)
{
    return a < 1.5 * b && b < 1.5 * a;
}

/* As its input spelled it, or else by its name and its base unit. */
fw_spelling fw_metric_spelling(const fw_metric *metric);

/* All of its weight that was left out while reading. */
double fw_metric_unread(const fw_metric *metric);

/* "nanoseconds", "bytes", or a count's label. */
const char *fw_metric_unit_word(const fw_metric *metric);

/* "1,204 samples", "1 sample" or "2.58 s". The caller frees it. */
char *fw_metric_describe(const fw_metric *metric, double value);
