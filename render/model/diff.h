/* Making one profile of two sides. */
#pragma once

#include "model/profile.h"
#include "model/settings.h"

/* As fw_profile_diff_runs(). */
fw_profile *fw_diff_runs(const fw_profile *const *before, size_t before_count,
                         const fw_profile *const *after, size_t after_count,
                         const fw_merge_settings *settings, fw_error **error);
