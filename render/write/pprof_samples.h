/* The samples of a pprof file: one for each stack, set of labels and side. */
#pragma once

#include "transform/selection.h"
#include "write/outline.h"
#include "write/pprof_file.h"

/*
 * `types` has the column (int) of each sample type. A frame's location is 1 + its position in
 * `outline`; an implied thread needs none. Returns whether any value had to be rounded.
 */
bool fw_pprof_write_samples(fw_pprof_file *file, const fw_selection *selection,
                            const fw_outline *outline, const GArray *types, const fw_sink *sink);
