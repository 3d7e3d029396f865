/* What a sample's labels say: its thread, its side of a diff, and whether --label keeps it. */
#pragma once

#include "read/formats/pprof/tables.h"

typedef struct fw_pprof_labels fw_pprof_labels;

typedef struct fw_pprof_verdict {
    bool is_kept;
    bool is_base;
    const FwPb__Label *thread_name, *thread_id; /* the sample's own; may be NULL */
} fw_pprof_verdict;

fw_pprof_labels *fw_pprof_labels_new(const fw_pprof_tables *tables);

/* Also tells the profile of labels that are new to it. */
fw_pprof_verdict fw_pprof_labels_judge(fw_pprof_labels *labels, const FwPb__Sample *sample);

/* The node at the root of the thread's stacks, or FW_ROOT if the labels name no thread. */
fw_node_id fw_pprof_labels_thread(fw_pprof_labels *labels, fw_pprof_verdict verdict);

/* Adds the sample's labels to those that the profile keeps. */
fw_label_set_id fw_pprof_labels_keep(fw_pprof_labels *labels, const FwPb__Sample *sample,
                                     fw_pprof_verdict verdict);
