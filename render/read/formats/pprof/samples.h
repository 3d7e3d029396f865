/* A file's samples, as weights in the call tree. */
#pragma once

#include "read/formats/pprof/tables.h"

/* `data` is what `tables` were read from. The profile has its metrics already. */
void fw_pprof_read_samples(const fw_pprof_tables *tables, fw_slice data);
