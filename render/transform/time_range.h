/* --from and --to. They apply to each input alone, while it still has its samples. */
#pragma once

#include "base/instant.h"
#include "model/profile.h"

/*
 * Leaves the weight within `limits`, and the steps too if `keeps_steps`. `column` is the metric in
 * use. Other metrics that have no time are dropped, and their names added to `dropped`.
 */
bool fw_select_time(fw_profile *profile, int column, fw_time_limits limits, bool keeps_steps,
                    GPtrArray *dropped, fw_error **error);

/* Takes out the nodes and frames that no weight and no track has any use for. Ids change. */
void fw_prune(fw_profile *profile);
