/* The tooltip, label and figure of one box. viewer/web/core/layout.js mirrors this. */
#pragma once

#include "layout/page.h"

/* Whether a box of that width would have a label. */
bool fw_box_has_label(fw_page *page, const fw_span *span, double width);

/* Adds an ordinary box to the scene; or one beside the graph of a diff. */
void fw_add_box(fw_page *page, const fw_span *span, fw_rect rect, bool is_absent);

/* Adds the box that names a chart's lane. */
void fw_add_lane_box(fw_page *page, const fw_lane *lane, fw_rect rect);

/* Adds the bar of a sandwich: bold, inverse, and with total and self weight in place of a share. */
void fw_add_bar(fw_page *page, const fw_span *total, const fw_span *self, fw_rect rect);
