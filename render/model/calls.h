/* A track's steps, as the calls that they begin and end. */
#pragma once

#include "model/ancestry.h"
#include "model/profile.h"

/*
 * Calls that begin and end together, each the caller of the next. However deep its stacks are, a
 * track has at most two chains for each step.
 */
typedef struct fw_call_chain {
    fw_node_id outermost, innermost;
    double start, duration;
} fw_call_chain;

/* The call that `node` makes within the chain; FW_ROOT after the innermost. */
static inline fw_node_id fw_call_chain_next(const fw_call_chain *chain, const fw_ancestry *ancestry,
                                            fw_node_id node)
{
    return node == chain->innermost
               ? FW_ROOT
               : fw_ancestor_at(ancestry, chain->innermost, ancestry->depths[node] + 1);
}

/* What becomes of the time in which nothing runs, or only stacks that selection dropped. */
typedef enum fw_pauses {
    FW_PAUSES_SKIPPED, /* it is in no duration, and ends neither a thread nor what was kept */
    FW_PAUSES_KEPT,    /* it ends all calls, so that each lasts from its start for its duration */
} fw_pauses;

/* fw_call_chain, in order of time and each caller before its callees. */
GArray *fw_track_calls(const fw_profile *profile, const fw_track *track,
                       const fw_ancestry *ancestry, fw_pauses pauses);

/* The unit of all tracks' times. Fails if there is no such thing, saying that `option` needs it. */
bool fw_profile_clock(const fw_profile *profile, const char *option, fw_unit *unit,
                      fw_error **error);

/* For each node, whether its own stack has weight or is on a track. The caller frees the array. */
bool *fw_stacks_in_use(const fw_profile *profile);
