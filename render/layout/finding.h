/* The sentence above the picture of a diff. */
#pragma once

#include "layout/diff.h"

/* The largest real change in self weight, or NULL if there is none. The caller frees it. */
char *fw_diff_finding(const fw_diff *diff, const fw_selection *selection);
