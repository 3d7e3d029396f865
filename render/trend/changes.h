/* Which shifts are real, and whose they are. Each is put to a check of the builds around it. */
#pragma once

#include "trend/curves.h"

typedef struct fw_trend_change {
    fw_shift shift;
    fw_frame frame; /* to blame; that of the total has no name. Its strings are the pool's */
} fw_trend_change;

/* fw_trend_change, in order of build. `*has_more` says whether some shifts went unchecked. */
GArray *fw_find_trend_changes(const fw_curves *curves, bool *has_more, fw_error **error);

/* The diff between the builds of two windows, named after them. */
fw_profile *fw_diff_of_windows(const fw_curves *curves, fw_window before, fw_window after,
                               fw_error **error);
