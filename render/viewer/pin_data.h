/* The graph's pins, for the viewer; types.js describes them as `PackedPins`. */
#pragma once

#include "viewer/frame_table.h"

/* `functions` gives each frame the one in `frames` that stands for its function. */
json_t *fw_pins_to_json(const fw_frame_table *frames, const fw_frame_id *functions);
