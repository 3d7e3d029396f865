/* The curves of a history: its total's, and those of each function that is ever heavy. */
#pragma once

#include "trend/curve.h"
#include "trend/history.h"

typedef struct fw_curves {
    fw_pool *pool;
    const fw_history *history;
    GArray *builds; /* unsigned: the history's builds that are no gaps */
    double grain;   /* the weight of one sample, or 0 */
    double *speeds; /* of each: 1.2 if everything took a fifth longer. NULL if that is not known */
    double **rows;  /* per function: its totals, and then its self weights; or NULL */
    fw_curve *total;
} fw_curves;

fw_curves fw_curves_new(fw_pool *pool, const fw_history *history);

/* Fits one anew. The function must have a row. */
fw_curve *fw_curves_fit(const fw_curves *curves, fw_frame_id function, bool is_self, bool is_net);

static inline unsigned fw_curves_position(const fw_curves *curves, unsigned at)
{
    return g_array_index(curves->builds, unsigned, at);
}

static inline const fw_build *fw_curves_build(const fw_curves *curves, unsigned at)
{
    return fw_history_build(curves->history, fw_curves_position(curves, at));
}
