/* The kinds of finished flame graph. Each fills the outline, and says if it is reversed. */
#pragma once

#include "read/reader/outline.h"

#define FW_DRAWN_CAVEAT                                                                            \
    "Read from a picture: frames that it left out count as their caller's self weight."

bool fw_drawn_read_svg(fw_outline *outline);
bool fw_drawn_read_canvas(fw_outline *outline); /* async-profiler's HTML */
bool fw_drawn_read_d3(fw_outline *outline);

/* From the data in one of our own SVGs. Adds nothing and fails if another release wrote it. */
bool fw_drawn_read_own(fw_outline *outline, fw_slice json);

/*
 * Gives the profile its one metric, for weights in `unit`, which may be any word or empty.
 * --unit overrules a count. Returns what such a weight is in the metric's unit.
 */
double fw_drawn_add_metric(fw_reader *reader, fw_slice unit);
