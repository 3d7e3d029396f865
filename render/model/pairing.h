/* Which metrics of two profiles measure the same thing, and so may be added. */
#pragma once

#include "model/profile.h"
#include "model/settings.h"

typedef struct fw_pairing {
    int ours, theirs; /* the metric in use, in `sum` and in `part`; `theirs` may be FW_NO_METRIC */
    int *partners;    /* for each column of `part`, one of `sum` or FW_NO_METRIC */
} fw_pairing;

/*
 * The metric in use is "metric", or else the default of either profile. It must be in both, unless
 * "lossless" is set and "metric" is not.
 */
bool fw_pairing_find(fw_pairing *pairing, const fw_profile *sum, const fw_profile *part,
                     const fw_merge_settings *settings, fw_error **error);
void fw_pairing_clear(fw_pairing *pairing);

/* A name that `sum` does not have yet, and by which later inputs still find the metric. */
char *fw_pairing_free_name(const fw_profile *sum, const fw_metric *metric);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_pairing, fw_pairing_clear)
