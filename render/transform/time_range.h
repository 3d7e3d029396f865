/* --from and --to. They apply to each input alone, while it still has its samples. */
#pragma once

#include "base/instant.h"
#include "model/profile.h"

/* What is to be left of the order of time. Each has all of the one before. */
typedef enum fw_time_kept {
    FW_KEEP_NO_TIME,
    FW_KEEP_STEPS,
    FW_KEEP_CHARGES,
} fw_time_kept;

/*
 * Leaves the weight within `limits`. `column` is the metric in use. Other metrics that have no time
 * are dropped, and their names added to `dropped`.
 */
bool fw_select_time(fw_profile *profile, int column, fw_time_limits limits, fw_time_kept kept,
                    GPtrArray *dropped, fw_error **error);

/* Takes out the nodes and frames that no weight and no track has any use for. Ids change. */
void fw_prune(fw_profile *profile);
