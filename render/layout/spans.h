/*
 * The layout engine: from a call tree to intervals of weight. Every view is the same walk, started
 * from other nodes or run the other way. Only spans that are wide enough are expanded, so a
 * reversed graph costs what it shows and never builds a reversed tree, which can be quadratic in
 * size.
 */
#pragma once

#include "layout/settings.h"
#include "transform/comparison.h"

/* What layout/shape.h did with a span. One that is not shown has the depth of the box it is on. */
typedef enum fw_span_fate {
    FW_SHOWN,
    FW_FOLDED,  /* its children took its place */
    FW_TRIMMED, /* dots stand for it and its descendants */
    FW_GONE,    /* one of those descendants */
} fw_span_fate;

typedef struct fw_span {
    double start;
    double value;
    double self;          /* of the strands that end here */
    double rest;          /* of the children that are left out */
    fw_change change;     /* in a diff: of all stacks that take its path, whatever their width */
    fw_change own_change; /* and of those that end there */
    fw_frame_id frame;
    uint32_t depth;
    uint32_t parent; /* its position; the root's is its own, 0 */
    uint32_t folded; /* further frames that share its row */
    uint32_t joined; /* in a chart: further short calls that it stands for */
    fw_span_fate fate;
    bool is_cut; /* it has children wide enough to draw, but past `max_depth` */
} fw_span;

/* A diff's figures, per node. `samples` are NULL if none were counted. */
typedef struct fw_figures {
    const double *weights[FW_SIDES], *samples[FW_SIDES];
} fw_figures;

static inline void fw_figures_add(const fw_figures *figures, fw_node_id node, fw_change *sum)
{
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        sum->weights[side] += figures->weights[side][node];
        sum->samples[side] += figures->samples[side] ? figures->samples[side][node] : 0;
    }
}

typedef struct fw_span_rules {
    const fw_profile *profile;
    const double *selves, *totals;                  /* per node: what gives the widths */
    const fw_figures *self_figures, *total_figures; /* of a diff; else NULL */
    double beside; /* weight in another panel of the row, which counts towards `min_share` */
    fw_order order;
    double min_share; /* of the root, below which a span is left out; its parent keeps the weight */
    uint32_t max_depth;
    uint32_t max_spans; /* 0 for no limit */
    bool folds_chains;
    const bool *is_lit; /* per frame, or NULL: these are not folded out of sight */
} fw_span_rules;

/* Each returns fw_span, root first and each parent directly before its descendants; or NULL if
 * there are more than `max_spans`. */

/* The call tree under "all". */
GArray *fw_spans_of_calls(const fw_span_rules *rules);

/* Stacks merged from their leaves, under "all". */
GArray *fw_spans_reversed(const fw_span_rules *rules);

/* The two halves of a sandwich. Each root is the function's outermost occurrences, merged. */
GArray *fw_spans_of_callees(const fw_span_rules *rules, fw_frame_id function);
GArray *fw_spans_of_callers(const fw_span_rules *rules, fw_frame_id function);

static inline fw_span *fw_span_at(const GArray *spans, size_t position)
{
    return &g_array_index(spans, fw_span, position);
}

/* Sets the flag of each span's frame. */
void fw_spans_flag_frames(const GArray *spans, bool *flags);
