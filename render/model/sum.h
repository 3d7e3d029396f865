/* Adding one profile to another. */
#pragma once

#include "model/profile.h"
#include "model/settings.h"

#define FW_MIXED_PAIRS_WARNING                                                                     \
    "only some inputs are before and after pairs, so their earlier side is left out"

/* Whether adding `part` to `sum` calls for that warning. */
bool fw_profiles_mix_pairs(const fw_profile *sum, const fw_profile *part);

/*
 * Adds `part` to `sum`, and may empty `part` to do so. Every metric of either is kept, and
 * model/pairing.h says which are added together. A note names those that only some inputs have. A
 * failure leaves `sum` as it was.
 */
bool fw_profile_absorb(fw_profile *sum, fw_profile *part, const fw_merge_settings *settings,
                       fw_error **error);

/* As fw_profile_add_profile(). */
bool fw_profile_add_copy(fw_profile *profile, const fw_profile *other,
                         const fw_merge_settings *settings, fw_error **error);

/* `profile` has a metric. */
fw_profile *fw_profile_copy(const fw_profile *profile);

/* Adds only the stacks, and returns where each node of `part` went. The caller frees that. */
fw_node_id *fw_profile_graft(fw_profile *sum, const fw_profile *part);

/* Takes on the format, caveat, length and labels of `part`, as far as they add to its own. */
void fw_profile_describe_like(fw_profile *sum, const fw_profile *part);
