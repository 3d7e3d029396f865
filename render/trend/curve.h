/* One figure over the builds that were read: its noise, its fit, and where it seems to move. */
#pragma once

#include "base/pool.h"

#include <stdbool.h>
#include <stdint.h>

/* Positions among those builds, without the end. */
typedef struct fw_window {
    unsigned start, end;
} fw_window;

/* A step or a drift past the limit. It is a change only once a check confirms it. */
typedef struct fw_shift {
    const struct fw_curve *curve;
    bool is_drift;
    unsigned first, last; /* the builds in which it moved; one and the same for a step */
    double levels[2];     /* before and after */
    fw_window sides[2];   /* the builds to compare */
    double strength;      /* roughly, in deviations of noise */
    bool is_done;
} fw_shift;

typedef struct fw_curve {
    uint32_t function; /* of the history; 0 for the total */
    bool is_self;
    bool is_net; /* of the machine's speed */
    unsigned count;
    const double *values;
    double *fitted;
    double grain;     /* the weight of one sample */
    double deviation; /* of a value's score */
    GArray *pieces;   /* fw_piece */
    GArray *shifts;   /* fw_shift */
} fw_curve;

/* Fills in all that follows `values`. `grain` is 0 without samples, and `limit` 0.1 for 10%. */
void fw_curve_fit(fw_pool *pool, fw_curve *curve, double grain, double limit);

/* Fits the pieces around a step anew, with the step at that build, if they leave room for it. */
void fw_curve_move_step(fw_curve *curve, fw_shift *step, unsigned at);

/* The value that lies so many deviations of noise from `level`. */
double fw_curve_beside(const fw_curve *curve, double level, double deviations);

static inline int fw_shift_direction(const fw_shift *shift)
{
    return shift->levels[1] > shift->levels[0] ? 1 : -1;
}
