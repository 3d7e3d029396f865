/* The parts of the diff report that a check shares. */
#pragma once

#include "report/changes.h"
#include "report/report.h"

/* Adds the facts about both sides, the table of functions, and the remarks that explain it. */
void fw_add_changes(fw_report *report, const fw_judgement *judgement, const fw_amounts *amounts);

/* For programs: `self` and `total` on each side, then the `change` of the total. */
void fw_add_side_columns(fw_table *table, fw_unit unit);
/* `self` may be NULL. */
void fw_add_side_cells(fw_table *table, const fw_comparison *comparison, const fw_change *self,
                       fw_change total);
