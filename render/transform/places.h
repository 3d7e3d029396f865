/* Finds the functions of a diff that are the same on both sides, though their places differ. */
#pragma once

#include "transform/presence.h"

void fw_match_places(fw_edit *edit, const uint8_t *presence);
