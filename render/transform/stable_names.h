/* Names without what differs between builds and runs of the same code. */
#pragma once

#include "transform/presence.h"

/*
 * Takes out addresses, offsets, line numbers, ids, hashes and the numbers of generated code,
 * wherever that lets a name of one side alone meet the other side. Other names stay whole.
 */
void fw_stabilize_names(fw_edit *edit, const uint8_t *presence);
