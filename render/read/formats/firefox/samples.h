/* Adds the weights of threads' samples and allocations to the profile, under their metrics. */
#pragma once

#include "read/formats/firefox/stacks.h"

/* What a weight can be. The first that a profile has is its default metric. */
typedef enum fw_ff_measure {
    FW_FF_COUNT,
    FW_FF_TRACED_TIME,
    FW_FF_BYTES,
    FW_FF_CPU_TIME,
    FW_FF_CYCLES,
    FW_FF_JS_ALLOCATED,
    FW_FF_ALLOCATED,
    FW_FF_FREED,
    FW_FF_RETAINED,
    FW_FF_MEASURES,
} fw_ff_measure;

typedef struct fw_ff_samples {
    fw_reader *reader;
    fw_ff_stacks *stacks;
    double start_time; /* of the first process that has one, which is 0 on the tracks; or NAN */
    int columns[FW_FF_MEASURES]; /* FW_NO_METRIC until there is such a weight */
} fw_ff_samples;

fw_ff_samples fw_ff_samples_start(fw_reader *reader, const fw_ff_document *document);

/* Whether any of a thread's samples or allocations has a stack. */
bool fw_ff_has_samples(const fw_ff_thread *thread);

/* The scope must have strings, frames and stacks. `track` may be NULL. */
void fw_ff_samples_add(fw_ff_samples *samples, const fw_ff_scope *scope, fw_node_id root,
                       fw_track *track);

/* Chooses the default metric, and ties the others to it. */
void fw_ff_samples_finish(const fw_ff_samples *samples);
