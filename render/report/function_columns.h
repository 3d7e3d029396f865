/* The columns that say which function a row is about, the same in every report. */
#pragma once

#include "report/table.h"
#include "transform/selection.h"

/* Programs get the name first, before the figures. */
void fw_add_name_column(fw_table *table);

/* People get it after the figures; then come state, kind and location for both. */
void fw_add_function_columns(fw_table *table, const char *heading);
void fw_add_function_cells(fw_table *table, const fw_selection *selection, const fw_frame *frame);

/* A figure in the selection's unit and, for people, its share of the total if it can have one. */
void fw_add_weight_columns(fw_table *table, const fw_selection *selection, const char *key,
                           const char *heading);
void fw_add_weight_cells(fw_table *table, const fw_selection *selection, double weight);
