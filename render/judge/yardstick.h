/*
 * How much something changed between the sides of a diff, and whether that can be told from noise.
 *
 * What is measured is a tally: `width` doubles that hold the weight of each side, then the samples
 * of each side, then the weight of every run. Tallies of separate stacks add up.
 */
#pragma once

#include "base/limits.h"
#include "transform/selection.h"

enum {
    FW_TALLY_SAMPLES = FW_SIDES,
    FW_TALLY_RUNS = 2 * FW_SIDES,
    FW_TALLY_MOST = FW_TALLY_RUNS + FW_SIDES * FW_MAX_RUNS,
};

/* What noise is judged from. */
typedef enum fw_method {
    FW_METHOD_LIMIT, /* nothing */
    FW_METHOD_SAMPLES,
    FW_METHOD_RUNS, /* and from samples too, if they are counted */
} fw_method;

typedef struct fw_yardstick {
    fw_comparison comparison;
    fw_method method;
    size_t width;
    int columns[FW_TALLY_MOST];   /* where each figure is in the tree; or FW_NO_METRIC */
    double scales[FW_TALLY_MOST]; /* make runs comparable */
    double usual_spread;          /* the median of fw_excess_spread() over the larger functions */
} fw_yardstick;

typedef struct fw_growth {
    double weights[FW_SIDES]; /* made comparable */
    double ratio;             /* as from fw_ratio() */
    double score; /* in standard deviations of a normal curve; NAN if noise is not known */
} fw_growth;

/* Of a diff. `whole` receives the tally of all stacks. */
fw_yardstick fw_yardstick_of(const fw_selection *selection, double *whole);

/* The same, but for shares of `whole`. */
fw_yardstick fw_yardstick_within(const fw_yardstick *yardstick, const double *whole);

fw_growth fw_measure(const fw_yardstick *yardstick, const double *tally);

/* The variance between runs that sampling does not account for, over the square of the weight. */
double fw_excess_spread(const fw_yardstick *yardstick, const double *tally);
