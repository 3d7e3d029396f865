/* How much a tally changed, and how much of that noise could explain. */
#pragma once

#include "judge/noise.h"

/* How far a function of any weight moves against the others from run to run, as a share. */
#define FW_WANDER 0.025

typedef struct fw_growth {
    double weights[FW_SIDES];
    double ratio;     /* of those, as from fw_ratio() */
    double expected;  /* the weight after, had only the machine changed */
    double net_ratio; /* from that to the weight after */
    double score;     /* as from fw_counting_score(); NAN if noise is not known */
    double deviation; /* of the score, if nothing changed: 1 for the noise of counting alone */
    double freedom;   /* of that estimate */
} fw_growth;

fw_growth fw_measure(const fw_noise *noise, const double *tally);

/* The score that chance passes as rarely as a standard normal variable passes `z`. */
double fw_growth_bar(fw_growth growth, double z);

/* How far the true gain in weight may be above the one seen, at the confidence of `z`. */
double fw_growth_margin(const fw_noise *noise, const double *tally, double z);
