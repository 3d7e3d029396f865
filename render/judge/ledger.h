/* The tallies of every function of a diff. */
#pragma once

#include "judge/yardstick.h"

typedef struct fw_ledger {
    const fw_selection *selection;
    fw_yardstick yardstick;
    uint32_t frames;
    fw_frame_id *keys;       /* as from fw_function_keys() */
    double *selves, *totals; /* a tally per frame, which is zero for a frame that is no key */
    double whole[FW_TALLY_MOST];
} fw_ledger;

/* Borrows `selection`. */
fw_ledger *fw_ledger_new(const fw_selection *selection);
void fw_ledger_free(fw_ledger *ledger);

static inline const double *fw_ledger_self(const fw_ledger *ledger, fw_frame_id id)
{
    return ledger->selves + id * ledger->yardstick.width;
}

static inline const double *fw_ledger_total(const fw_ledger *ledger, fw_frame_id id)
{
    return ledger->totals + id * ledger->yardstick.width;
}

/* Whether `tally` has any weight, and `share` (0.01 for 1%) of the whole, on either side. */
bool fw_ledger_reaches(const fw_ledger *ledger, const double *tally, double share);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_ledger, fw_ledger_free)
