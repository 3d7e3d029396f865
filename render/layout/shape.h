/*
 * Which spans of a block get a row, and which row: callers are folded to meet a height, and needles
 * are trimmed. viewer/web/core/needles.js mirrors the latter.
 */
#pragma once

#include "layout/places.h"

/* Sets each span's fate, and its depth to its row. What `places` point at is kept. */
void fw_shape(fw_page *page, const fw_block *block, const GArray *places);
