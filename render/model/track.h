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

/* How a weight lies within its step or sample, which decides how a range cuts it. */
typedef enum fw_spread {
    FW_SPREAD_NONE,    /* all of it is at the start */
    FW_SPREAD_EVENLY,  /* it is cut in proportion */
    FW_SPREAD_SAMPLES, /* so many whole samples at equal intervals; evenly if it has a fraction */
} fw_spread;

/* What one step or sample added to a column of the tree. */
typedef struct fw_sample_weight {
    double weight;
    uint32_t at; /* its position among the track's steps or samples */
    int16_t column;
    uint8_t spread; /* fw_spread */
} fw_sample_weight;

typedef struct fw_track {
    char *name;   /* of the thread; may be empty */
    fw_unit unit; /* of its times, which count from its input's earliest once that has been read */
    bool is_serial; /* its times are only its weights end to end, so a later input continues it */
    GArray *steps;  /* fw_step, whose times never decrease */

    /* Only while its input is being read: see model/timeline.h. */
    GArray *samples; /* fw_sample, in any order. A track is given steps or samples, not both */
    GArray *weights; /* fw_sample_weight */
} fw_track;

/* The clock of an input of which a range of time was read; or the longest of several. */
typedef struct fw_recording {
    bool is_cut; /* if not, the rest is unknown */
    fw_unit unit;
    double length;
} fw_recording;

fw_track *fw_track_new(const char *name, fw_unit unit);
void fw_track_free(gpointer track);

/* The following do nothing for a NULL `track`, so a reader need not care if order is wanted. */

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

/* Where its last sample ends. */
static inline double fw_track_end(const fw_track *track)
{
    const fw_sample *last = track && track->samples->len > 0
                                ? &g_array_index(track->samples, fw_sample, track->samples->len - 1)
                                : NULL;
    return last ? last->time + last->duration : 0;
}

/* A step, unless it would repeat the last one. */
static inline void fw_track_stay(fw_track *track, double time, fw_node_id node)
{
    const fw_step *last = track && track->steps->len > 0
                              ? &g_array_index(track->steps, fw_step, track->steps->len - 1)
                              : NULL;
    if (!last || last->time != time || last->node != node)
        fw_track_step(track, time, node);
}

/* The position of the last step or sample. */
static inline uint32_t fw_track_last(const fw_track *track)
{
    return track ? track->steps->len + track->samples->len - 1 : 0;
}

/* Says that the step or sample `at` has added `weight` to its node, in `column` of the tree. */
static inline void fw_track_weigh_at(fw_track *track, uint32_t at, int column, double weight,
                                     fw_spread spread)
{
    if (track && weight != 0) {
        fw_sample_weight entry = {weight, at, (int16_t)column, (uint8_t)spread};
        g_array_append_val(track->weights, entry);
    }
}

/* The same for the last one. */
static inline void fw_track_spread(fw_track *track, int column, double weight, fw_spread spread)
{
    fw_track_weigh_at(track, fw_track_last(track), column, weight, spread);
}

/* The same for a weight that is never cut, such as one sample's or one call's. */
static inline void fw_track_weigh(fw_track *track, int column, double weight)
{
    fw_track_spread(track, column, weight, FW_SPREAD_NONE);
}

/*
 * Appends to `to` a copy of each track in `from`, with `nodes[node]` in place of each node, unless
 * nothing is left of it. Serial tracks are joined into one. `dropped` is nonzero for the nodes
 * whose stacks go, and may be NULL.
 */
void fw_tracks_carry(GPtrArray *to, const GPtrArray *from, const fw_node_id *nodes,
                     const uint8_t *dropped);
