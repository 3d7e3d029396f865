/* A chart's time axis. viewer/web/core/axis.js mirrors this. */
#pragma once

#include "layout/page.h"

/* Adds a row of round figures, and moves down past it. */
void fw_add_axis(fw_page *page);

/* Adds a faint line at each of those figures, from `top` to `bottom`. */
void fw_add_grid(fw_page *page, double top, double bottom);
