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

/* A stack that was seen at one moment. */
typedef struct fw_sample {
    double time;
    double duration; /* that it stands for; 0 if the input does not say */
    fw_node_id node;
} fw_sample;

/* What one step or sample added to a column of the tree. */
typedef struct fw_charge {
    double weight;
    uint32_t at; /* its position among the track's steps or samples */
    int column;
} fw_charge;

typedef struct fw_track {
    char *name;    /* of the thread; may be empty */
    fw_unit unit;  /* of its times, which may start anywhere */
    GArray *steps; /* fw_step, whose times never decrease */

    /* Only while its input is being read: see read/timeline.h. */
    GArray *samples; /* fw_sample, in any order. A track is given steps or samples, not both */
    GArray *charges; /* fw_charge */
} fw_track;

fw_track *fw_track_new(const char *name, fw_unit unit);
void fw_track_free(gpointer track);

/* These three do nothing if `track` is NULL, so that a reader need not care if order is wanted. */

static inline void fw_track_step(fw_track *track, double time, fw_node_id node)
{
    if (track)
        g_array_append_vals(track->steps, &(fw_step){time, node, false}, 1);
}

static inline void fw_track_sample(fw_track *track, double time, double duration, fw_node_id node)
{
    if (track)
        g_array_append_vals(track->samples, &(fw_sample){time, duration, node}, 1);
}

/* Says that the last step or sample has added `weight` to its node, in `column` of the tree. */
static inline void fw_track_charge(fw_track *track, int column, double weight)
{
    if (track && weight != 0) {
        fw_charge charge = {weight, track->steps->len + track->samples->len - 1, column};
        g_array_append_val(track->charges, charge);
    }
}

/*
 * Appends to `to` a copy of each track in `from`, with `nodes[node]` in place of each node, unless
 * nothing is left of it. `dropped` is nonzero for the nodes whose stacks go, and may be NULL.
 */
void fw_tracks_carry(GPtrArray *to, const GPtrArray *from, const fw_node_id *nodes,
                     const uint8_t *dropped);
