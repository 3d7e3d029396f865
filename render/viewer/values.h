/* The small values that all parts of the viewer's data are made of. */
#pragma once

#include "layout/palette.h"
#include "model/metric.h"

#include <jansson.h>

/* NULL is taken for "". */
json_t *fw_printable_json(const char *text);

json_t *fw_colour_to_json(fw_colour colour);
json_t *fw_viewer_metric(const fw_metric *metric);
json_t *fw_legend_entry_to_json(fw_legend_entry entry);
