/* A selection's functions, with their costs, in the order of `--sort`. */
#pragma once

#include "model/costs.h"
#include "transform/selection.h"

/* In the order of --sort's choices. */
typedef enum fw_sort {
    FW_SORT_SELF,
    FW_SORT_TOTAL,
    FW_SORT_CALLS,
    FW_SORT_AVERAGE,
    FW_SORT_NAME,
} fw_sort;

typedef struct fw_ranked {
    fw_frame_id id;
    const fw_frame *frame;
    fw_cost cost;
    fw_cost other;    /* only from fw_rank_changes(): of the side that is not shown, unscaled */
    double calls;     /* NAN if the profile does not count them */
    fw_cost per_call; /* of the weight whose calls were counted; NAN without calls */
} fw_ranked;

/* fw_ranked for every function, even of no weight. `keys` are from fw_function_keys(). */
GArray *fw_rank_functions(const fw_selection *selection, const fw_frame_id *keys, fw_sort sort);

/* The function at `rank` by self weight, from 0. There must be one. */
fw_frame_id fw_function_at_rank(const fw_selection *selection, unsigned rank);

/* Of a diff: the functions that weigh anything on a side, by how far their self weight moved. */
GArray *fw_rank_changes(const fw_selection *selection);
