/* Each function's hot lines, and links to the source; types.js describes them as `PackedSource`. */
#pragma once

#include "viewer/frame_table.h"

/* `columns` (int) are the page's metrics, and `functions` is as for fw_frame_table_to_json(). */
json_t *fw_source_to_json(const fw_frame_table *frames, const fw_frame_id *functions,
                          const GArray *columns);
