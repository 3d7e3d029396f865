/* How to read, and what to keep of it. */
#pragma once

#include "base/instant.h"
#include "base/pattern.h"
#include "model/settings.h"

/* In the order of --unit's choices. */
typedef enum fw_given_unit {
    FW_GIVEN_NS,
    FW_GIVEN_US,
    FW_GIVEN_MS,
    FW_GIVEN_S,
    FW_GIVEN_BYTES,
    FW_GIVEN_COUNT,
    FW_GIVEN_NONE,
} fw_given_unit;

/* What one of them is in the base unit. */
static inline double fw_given_scale(fw_given_unit unit)
{
    return unit == FW_GIVEN_US ? 1e3 : unit == FW_GIVEN_MS ? 1e6 : unit == FW_GIVEN_S ? 1e9 : 1;
}

/* How much the outputs need the order of time, or the costs of lines. */
typedef enum fw_need {
    FW_UNUSED,
    FW_IF_EASY, /* as for the chart that a page offers beside its other views */
    FW_NEEDED,
} fw_need;

typedef struct fw_read_settings {
    fw_merge_settings merge;
    const char *input_format, *encoding; /* either may be NULL */
    fw_given_unit unit;
    int jobs; /* threads that may be used; 0 is 1 */
    bool raw_names;
    bool addresses, event_details, classes;
    bool expect_diff;
    bool keeps_thread_ids;
    bool keeps_charges; /* see model/charges.h */
    fw_need time, lines;
    fw_pattern *map_folders; /* the text of each */
    fw_time_limits range;
    fw_pattern *label;
    fw_progress_fn *on_progress;
    void *progress_closure;
} fw_read_settings;
