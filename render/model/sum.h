/* Adding one profile to another. */
#pragma once

#include "model/profile.h"

#define FW_MIXED_PAIRS_WARNING                                                                     \
    "only some inputs are before and after pairs, so their earlier side is left out"

/* Whether adding `part` to `sum` calls for that warning. */
bool fw_profiles_mix_pairs(const fw_profile *sum, const fw_profile *part);

/*
 * Adds `part` to `sum`, and may empty `part` to do so. Metrics are matched by name. The one in use
 * (`metric`, or the default for NULL) must find a partner of the same unit, whatever its name; any
 * other that finds none is dropped. So no input is silently left out of a figure. A failure leaves
 * `sum` as it was.
 */
bool fw_profile_absorb(fw_profile *sum, fw_profile *part, const char *metric, int max_nodes,
                       fw_error **error);

/* `profile` has a metric. */
fw_profile *fw_profile_copy(const fw_profile *profile);

/* Adds only the stacks, and returns where each node of `part` went. The caller frees that. */
fw_node_id *fw_profile_graft(fw_profile *sum, const fw_profile *part);

/* Takes on the format, caveat, length and labels of `part`, as far as they add to its own. */
void fw_profile_describe_like(fw_profile *sum, const fw_profile *part);
