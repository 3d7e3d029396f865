/* A table on the pages of a PDF. */
#pragma once

#include "document/pager.h"

/* The room that a table would like under its heading: all that it needs, up to a page. */
double fw_grid_height(const fw_table *table);

/* Adds the rows that are for people, with the head again on every page. */
void fw_grid_add(fw_pager *pager, const fw_table *table);
