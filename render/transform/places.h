/* Finds the functions of a diff that are the same on both sides, though their places differ. */
#pragma once

#include "transform/edit.h"

enum {
    FW_IN_BEFORE = 1 << FW_BEFORE,
    FW_IN_AFTER = 1 << FW_AFTER,
    FW_IN_BOTH = FW_IN_BEFORE | FW_IN_AFTER,
};

/* `presence` has those flags, and perhaps higher ones, for each frame. */
void fw_match_places(fw_edit *edit, const uint8_t *presence);
