/* The figures of a box in words. viewer/web/core/layout.js and diff_layout.js mirror this. */
#pragma once

#include "layout/graph.h"

/* In both, `is_absent` is for a box beside the graph of a diff. */

/* "parse (1,204 samples, 12.30%)", not yet printable. The caller frees it. */
char *fw_tooltip(const fw_graph *graph, const char *name, const fw_span *span, bool is_absent);

/* What follows the label: a share, a duration or a change. May be empty. */
fw_figure fw_box_figure(const fw_graph *graph, const fw_span *span, bool is_absent);

/* "total 60 samples (60.0%) · self 5 samples (5.0%)", for a sandwich. The caller frees it. */
char *fw_bar_figures(const fw_graph *graph, const fw_span *total, const fw_span *self);
