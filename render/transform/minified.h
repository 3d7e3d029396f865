/* Matches a diff's functions that a minifier renamed, or a source map named on one side only. */
#pragma once

#include "transform/edit.h"

/* `presence` is from fw_find_presence(). */
void fw_match_minified(fw_edit *edit, const uint8_t *presence);
