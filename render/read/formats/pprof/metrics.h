/* A file's sample types, as metrics. */
#pragma once

#include "read/formats/pprof/tables.h"

/* Adds one column for each sample type, in order. */
void fw_pprof_add_metrics(const fw_pprof_tables *tables);

/* The column for the earlier side of `column`. The first call adds one for every sample type. */
int fw_pprof_before_column(const fw_pprof_tables *tables, int column);
