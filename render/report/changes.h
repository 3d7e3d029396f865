/* The functions of a diff, each with its amounts and its rulings, and the findings first. */
#pragma once

#include "judge/judgement.h"

/* What each function has on both sides as it was measured, stacks that are left out included. */
typedef struct fw_amounts {
    fw_change *selves, *totals; /* per frame; zero for one that is no key of the ledger */
} fw_amounts;

fw_amounts fw_amounts_new(const fw_ledger *ledger);
void fw_amounts_clear(fw_amounts *amounts);

/* In the order of a table. */
typedef enum fw_standing {
    FW_STANDING_GREW,
    FW_STANDING_SHRANK,
    FW_STANDING_STEADY,   /* within noise, or not changed at all */
    FW_STANDING_LEFT_OUT, /* of the judgement, with all its stacks */
    FW_STANDINGS,
} fw_standing;

/* A function's self weight or its total. */
typedef struct fw_movement {
    const fw_change *amounts;
    double shift;     /* between the comparable weights */
    double net_ratio; /* as it was judged */
    int direction;    /* as in fw_ruling */
} fw_movement;

typedef struct fw_changed {
    const fw_frame *frame;
    fw_standing standing;
    fw_movement self, total;
} fw_changed;

/* fw_changed, by standing, and then by how much of the change each explains. */
GArray *fw_list_changes(const fw_judgement *judgement, const fw_amounts *amounts);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_amounts, fw_amounts_clear)
