/* A track's steps, as the calls that they begin and end. */
#pragma once

#include "model/profile.h"

typedef struct fw_call {
    fw_node_id node;
    double start, duration;
} fw_call;

/* What becomes of the time in which nothing runs, or only stacks that selection dropped. */
typedef enum fw_pauses {
    FW_PAUSES_SKIPPED, /* it is in no duration, and ends neither a thread nor what was kept */
    FW_PAUSES_KEPT,    /* it ends all calls, so that each lasts from its start for its duration */
} fw_pauses;

/* fw_call, each caller before its callees. `depths` is from fw_tree_depths(). */
GArray *fw_track_calls(const fw_profile *profile, const fw_track *track, const uint32_t *depths,
                       fw_pauses pauses);

/* The unit of all tracks' times. Fails if there is no such thing, saying that `option` needs it. */
bool fw_profile_clock(const fw_profile *profile, const char *option, fw_unit *unit,
                      fw_error **error);

/* For each node, whether its own stack has weight or is on a track. The caller frees the array. */
bool *fw_stacks_in_use(const fw_profile *profile);
