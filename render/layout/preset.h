/* Where a picture will be read, and what follows from that and from the other options. */
#pragma once

#include "base/options.h"

typedef struct fw_medium {
    double margin;
    double height;     /* exactly; 0 for as much as the graph takes */
    double most_bytes; /* of SVG; 0 for no limit */
    bool is_still;     /* an SVG gets no script, whose controls would change its size */
} fw_medium;

/*
 * Fills in the options that were left open: view, width, font, row height, scale and theme. Doing
 * so again changes nothing. A font that is not installed gets a warning.
 */
bool fw_settle_options(fw_options *options, fw_medium *medium, fw_error **error);
