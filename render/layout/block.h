/* A block: one tree of spans, and the stretch of a panel's width that it gets. */
#pragma once

#include "layout/graph.h"

typedef struct fw_block {
    GArray *spans; /* NULL if it is not drawn */
    fw_panel_type type;
    bool is_absent; /* it is beside the graph of a diff */
    double left, width;
    double *rights; /* per span: where its box ends */
} fw_block;

static inline double fw_block_x(const fw_block *block, double weight)
{
    return block->left + block->width * MIN(weight / fw_span_at(block->spans, 0)->value, 1);
}

static inline double fw_block_box_width(const fw_block *block, uint32_t span)
{
    return block->rights[span] - fw_block_x(block, fw_span_at(block->spans, span)->start);
}

/* Whether a span's children are its callees. */
static inline bool fw_block_meets_callees(const fw_block *block)
{
    return block->type == FW_PANEL_CALLS || block->type == FW_PANEL_CALLEES;
}
