/* A sample's locations, as frames. Each location is resolved once, when it is first used. */
#pragma once

#include "read/formats/pprof/tables.h"

typedef struct fw_pprof_stacks fw_pprof_stacks;

fw_pprof_stacks *fw_pprof_stacks_new(const fw_pprof_tables *tables);

/* Whether the sample's outermost frame is a thread, as in some files that were converted here. */
bool fw_pprof_stacks_have_thread(fw_pprof_stacks *stacks, const FwPb__Sample *sample);

/* Adds the sample's stack under `base`, and returns where its weight goes. */
fw_node_id fw_pprof_stacks_add(fw_pprof_stacks *stacks, const FwPb__Sample *sample,
                               fw_node_id base);
