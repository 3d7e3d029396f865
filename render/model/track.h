/* What one thread did, in order of time. Kept only when an output needs that order. */
#pragma once

#include "model/tree.h"

#include <glib.h>
#include <stdbool.h>

/*
 * From `time` until the next step, the stack is `node`; FW_ROOT means that nothing runs. The frames
 * that a step does not share with the one before are entered at that time, so two calls in a row
 * are told from one by a step to their caller, which may take no time.
 */
typedef struct fw_step {
    double time;
    fw_node_id node;
    bool is_dropped; /* selection took this stack out; `node` is what is left of it */
} fw_step;

typedef struct fw_track {
    char *name;    /* of the thread; may be empty */
    fw_unit unit;  /* of its times, which never decrease and may start anywhere */
    GArray *steps; /* fw_step */
} fw_track;

fw_track *fw_track_new(const char *name, fw_unit unit);
void fw_track_free(gpointer track);

/* Does nothing if `track` is NULL, so that a reader need not care whether order is wanted. */
static inline void fw_track_step(fw_track *track, double time, fw_node_id node)
{
    if (track)
        g_array_append_vals(track->steps, &(fw_step){time, node, false}, 1);
}

/*
 * Appends to `to` a copy of each track in `from`, with `nodes[node]` in place of each node, unless
 * nothing is left of it. `dropped` is nonzero for the nodes whose stacks go, and may be NULL.
 */
void fw_tracks_carry(GPtrArray *to, const GPtrArray *from, const fw_node_id *nodes,
                     const uint8_t *dropped);
