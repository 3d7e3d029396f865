#pragma once

#include "read/reader/reader.h"

/*
 * Adds the frame that `text` spells, with the kind and state that its suffix ("_[k]", "_[j]") or
 * its look gives it. Returns FW_ROOT_FRAME for an empty one.
 */
fw_frame_id fw_folded_frame(fw_reader *reader, fw_slice text, bool is_leaf);
