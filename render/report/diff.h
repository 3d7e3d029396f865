/* The parts of the diff report that a check shares. */
#pragma once

#include "judge/ledger.h"
#include "report/report.h"

/* Adds the facts about both sides, the table of functions, and the remarks that explain it. */
void fw_add_changes(fw_report *report, const fw_ledger *ledger);

/* For programs: `self` and `total` on each side, then the `change` of the total. */
void fw_add_side_columns(fw_table *table, fw_unit unit);
/* `self` may be NULL. */
void fw_add_side_cells(fw_table *table, const double *self, const double *total, double ratio);

/* One side's weight for people: a share, under --normalize. */
fw_figure fw_format_side(const fw_ledger *ledger, fw_growth growth, fw_side side);
