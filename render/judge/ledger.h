/*
 * The figures by which every function of a diff is judged.
 *
 * They come as a tally: `width` doubles that hold the mean weight of each side, then the samples of
 * each side, then the weight of every run, those before first. Weights are as fw_change_scaled()
 * gives them, and the stacks that are left out have none. Tallies of separate stacks add up.
 */
#pragma once

#include "base/limits.h"
#include "judge/left_out.h"
#include "judge/settings.h"

enum {
    FW_MOST_RUNS = FW_SIDES * FW_MAX_RUNS,
    FW_TALLY_SAMPLES = FW_SIDES,
    FW_TALLY_RUNS = 2 * FW_SIDES,
    FW_TALLY_MOST = FW_TALLY_RUNS + FW_MOST_RUNS,
};

typedef struct fw_ledger {
    const fw_selection *selection;
    fw_left_out left_out;
    size_t width;
    int columns[FW_TALLY_MOST];   /* where each figure is in the tree; or FW_NO_METRIC */
    double scales[FW_TALLY_MOST]; /* from that column to the figure */
    uint32_t frames;
    fw_frame_id *keys;       /* as from fw_function_keys() */
    fw_frame_id *owners;     /* per node: the key whose self weight it is */
    double *selves, *totals; /* a tally per frame, which is zero for a frame that is no key */
    double whole[FW_TALLY_MOST];
    bool *is_partial; /* per key: some or all of its stacks are left out */
} fw_ledger;

/* Borrows `selection`. */
fw_ledger *fw_ledger_new(fw_pool *pool, const fw_selection *selection,
                         const fw_judge_settings *settings, fw_error **error);

static inline const double *fw_ledger_self(const fw_ledger *ledger, fw_frame_id key)
{
    return ledger->selves + key * ledger->width;
}

/* FW_ROOT_FRAME stands for all stacks. */
static inline const double *fw_ledger_total(const fw_ledger *ledger, fw_frame_id key)
{
    return key == FW_ROOT_FRAME ? ledger->whole : ledger->totals + key * ledger->width;
}

/* One figure of the stack that ends in `node`. */
static inline double fw_ledger_figure(const fw_ledger *ledger, size_t figure, fw_node_id node)
{
    int column = ledger->columns[figure];
    if (column == FW_NO_METRIC || (ledger->left_out.nodes && ledger->left_out.nodes[node]))
        return 0;
    return ledger->selection->profile->tree.self[column][node] * ledger->scales[figure];
}

static inline fw_change fw_tally_change(const double *tally)
{
    return (fw_change){{tally[FW_BEFORE], tally[FW_AFTER]},
                       {tally[FW_TALLY_SAMPLES + FW_BEFORE], tally[FW_TALLY_SAMPLES + FW_AFTER]}};
}

/* Whether `tally` has any weight, and `share` (0.01 for 1%) of the whole, on either side. */
bool fw_ledger_reaches(const fw_ledger *ledger, const double *tally, double share);
