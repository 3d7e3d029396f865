/*
 * What a graph's colours and figures stand for: a profile's weights, or a diff's changes.
 * viewer/web/core/layout.js and diff_layout.js mirror this.
 */
#pragma once

#include "layout/palette.h"
#include "layout/spans.h"

struct fw_graph;

/* The caller frees the texts and the legend. `is_absent` is for a box beside a diff's graph. */
typedef struct fw_encoding {
    /* "parse (1,204 samples, 12.30%)", not yet printable. */
    char *(*tooltip)(const struct fw_graph *graph, const char *name, const fw_span *span,
                     bool is_absent);
    /* What follows the label: a share, a duration or a change. May be empty. */
    fw_figure (*figure)(const struct fw_graph *graph, const fw_span *span, bool is_absent);
    /* "60 samples (60.0%)", for the bar of a sandwich. */
    char *(*amount)(const struct fw_graph *graph, const fw_span *span, bool is_self);
    fw_colour (*fill)(const struct fw_graph *graph, const fw_span *span, bool *is_grey);
    /* fw_legend_entry, given each frame's self weight in the view and whether it is drawn. */
    GArray *(*legend)(const struct fw_graph *graph, const double *self, const bool *is_drawn);
} fw_encoding;

extern const fw_encoding fw_encoding_of_weights, fw_encoding_of_changes;

/* The tooltip of a weight, with `more` inside its brackets. */
char *fw_weight_tooltip(const struct fw_graph *graph, const char *name, const fw_span *span,
                        const char *more);
