/* Diagonal lines across a rectangle. viewer/web/core/diff_layout.js mirrors this. */
#pragma once

#include "layout/scene.h"

#define FW_HATCH_STEP 7.0

/* A line that starts at (x, y) and goes `size` to the left and as far down. */
typedef struct fw_hatch_line {
    double x, y, size;
} fw_hatch_line;

/* Gives the line at `index`, counting from 0 at the top left; false past the last. */
static inline bool fw_hatch(fw_rect rect, unsigned index, fw_hatch_line *line)
{
    double reach = (index + 0.5) * FW_HATCH_STEP;
    double across = MIN(reach, rect.width);
    *line = (fw_hatch_line){rect.x + across, rect.y + reach - across,
                            MIN(across, rect.height - (reach - across))};
    return line->size > 0;
}
