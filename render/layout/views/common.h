/* The steps that views share. */
#pragma once

#include "layout/header.h"
#include "layout/panel.h"
#include "layout/view.h"

/* fw_span for one panel. The caller frees them. */
GArray *fw_page_spans(const fw_page *page, fw_panel_type panel);
/* The same for the stacks that a diff's shown side lacks. */
GArray *fw_page_absent_spans(const fw_page *page, fw_panel_type panel);

/* Of the frames in `panels`, by their `self` weights. It comes before fw_add_header(). */
void fw_make_legend(fw_page *page, const double *self, GArray *const *panels, unsigned count);

/* `reading` says how to read the graph, and `omission` what it leaves out, or is "". */
void fw_add_footer(fw_page *page, const char *reading, const char *omission);

/* What a width stands for: `usual`, unless it is a diff. */
const char *fw_width_meaning(const fw_page *page, const char *usual);

/* A whole page with the call tree, or its reverse, growing upwards or hanging down. */
void fw_lay_out_tree(fw_page *page, bool is_flame);
