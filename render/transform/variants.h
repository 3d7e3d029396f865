#pragma once

#include "transform/edit.h"

/*
 * Merges the frames of one function that differ only in how it ran (unless `split_states`), in
 * line (unless `keeps_lines`), or in a guess at its kind. The kernel's memcpy and a library's stay
 * apart, so that each keeps its colour; tables still count them as one function.
 */
void fw_merge_variants(fw_edit *edit, bool split_states, bool keeps_lines);

/* For each of `frames`, the one that it would merge into. The caller frees the array. */
fw_frame_id *fw_variant_representatives(const fw_frame *frames, uint32_t count, bool split_states);
