/* What each line of each function costs, in one metric. */
#pragma once

#include "model/costs.h"
#include "transform/selection.h"

typedef struct fw_line_cost {
    fw_frame_id function;
    const char *file;
    int number;
    fw_cost cost; /* its total counts recursion once */
} fw_line_cost;

typedef struct fw_line_costs {
    fw_frames functions; /* its own: one frame for each */
    fw_cost *costs;      /* per function */
    GArray *lines;       /* fw_line_cost, by function, file and number */
    uint32_t *firsts;    /* per function, and one more: where its lines start */
    bool has_callers;    /* some line makes a call; if none does, totals say nothing new */
} fw_line_costs;

/* `selection` again, with its lines. NULL if it has none. */
fw_selection *fw_select_lines(fw_pool *pool, const fw_selection *selection);

/* `profile` was selected with `keeps_lines`. */
fw_line_costs *fw_line_costs_new(fw_pool *pool, const fw_profile *profile, int column);

/* The function of a frame from another selection, or FW_ROOT_FRAME if that has no lines. */
fw_frame_id fw_line_costs_find(const fw_line_costs *costs, const fw_frame *frame);
