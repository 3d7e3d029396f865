/* A listing as a table for people. */
#pragma once

#include "report/table.h"
#include "source/listing.h"

/* Fills an empty table. `pool` keeps its heading. */
void fw_tabulate_listing(fw_pool *pool, fw_table *table, const fw_listing *listing,
                         const fw_selection *selection);
