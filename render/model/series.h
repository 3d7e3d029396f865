/*
 * Several profiles in one tree. A series is one version of a program: a side of a diff, or a build
 * in a history. It has a column for the mean of its runs, one for their samples, and one for each
 * run. The mean's FW_COMPANION_BEFORE is that of the series before it.
 */
#pragma once

#include "model/profile.h"
#include "model/settings.h"

/* The runs of one series. */
typedef struct fw_series_input {
    const fw_profile *const *profiles;
    size_t count;
} fw_series_input;

/*
 * Joins at least two series, the earliest first. The default metric is the last one's. Frames stay
 * as they are: transform/matching.c makes those of different builds meet.
 */
fw_profile *fw_join_series(const fw_series_input *inputs, size_t count,
                           const fw_merge_settings *settings, fw_error **error);
