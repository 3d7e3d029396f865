/* Weighs the samples of a V8 CPU profile: each lasts until the next, and the last until the end. */
#pragma once

#include "read/formats/v8/calls.h"

/*
 * Adds the stacks of `calls` under `base`, to the metric "samples" and, if anything tells the time,
 * to "cpu". They are made if the profile lacks them, so this may be called for each of several
 * threads. `thread` names the track. Failures go to the reader's log.
 */
void fw_v8_add_samples(fw_reader *reader, const fw_v8_calls *calls, fw_node_id base,
                       const char *thread);
