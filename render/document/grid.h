/* A table on the pages of a PDF. */
#pragma once

#include "document/pager.h"

/* The room that its head and first rows need. */
#define FW_GRID_START 70.0

/* Adds the first `rows` of those that are for people, with the head again on every page. */
void fw_grid_add(fw_pager *pager, const fw_table *table, size_t rows);
