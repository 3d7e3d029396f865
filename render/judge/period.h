/* Numbers that pass for samples but are multiples of a sampling period, as from perf to folded. */
#pragma once

#include "transform/selection.h"

/* What one sample counts for in the samples of a diff: 1, unless they share such a divisor. */
double fw_find_period(const fw_selection *selection);
