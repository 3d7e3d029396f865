/* What a sample's labels say: its thread, its side of a diff, and whether --label keeps it. */
#pragma once

#include "read/pprof/tables.h"

typedef struct fw_pprof_labels fw_pprof_labels;

typedef struct fw_pprof_verdict {
    bool is_kept;
    bool is_base;
    fw_slice thread_name, thread_id; /* may be empty. Valid until the next sample */
} fw_pprof_verdict;

fw_pprof_labels *fw_pprof_labels_new(const fw_pprof_tables *tables);
void fw_pprof_labels_free(fw_pprof_labels *labels);

/* Also tells the profile of labels that are new to it. */
fw_pprof_verdict fw_pprof_labels_judge(fw_pprof_labels *labels, const FwPb__Sample *sample);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_pprof_labels, fw_pprof_labels_free)
