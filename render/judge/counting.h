/*
 * The noise of counting samples. It needs only the two sides of a change, and none of its runs, so
 * a picture can ask it of any box. viewer/web/core/noise.js mirrors it.
 *
 * Every change here has its weights as fw_change_scaled() gives them.
 */
#pragma once

#include "transform/comparison.h"

typedef struct fw_counting {
    int runs[FW_SIDES];
    bool has_samples; /* if not, the weight of all runs stands in for them */
    fw_change whole;
    double period;    /* how many samples are worth one independent count */
    double drift;     /* the ratio of after to before, had only the machine changed */
    double unchanged; /* that ratio had nothing changed: 1, unless shares are compared */
    double burst; /* changes of fewer counts than this are mostly bursts, as of a JIT compiler */
} fw_counting;

/* The independent counts behind one side, in all its runs. */
double fw_count_of(const fw_counting *counting, fw_change change, fw_side side);

/* What one such count adds to that side's weight. 0 if the side has no weight at all. */
double fw_count_weight(const fw_counting *counting, fw_change change, fw_side side);

/*
 * The change net of drift, in standard deviations of counting noise; negative for a fall. 0 for
 * weights that stood still while the others moved, since then the drift may be their change.
 */
double fw_counting_score(const fw_counting *counting, fw_change change);
