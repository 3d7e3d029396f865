/* The two sides of a diff: where their figures are, and when a change is more than noise. */
#pragma once

#include "base/options.h"
#include "model/profile.h"

/* What a frame, a function or the whole has on each side. */
typedef struct fw_change {
    double weights[FW_SIDES];
    double samples[FW_SIDES]; /* of all runs together; 0 if they are not counted */
} fw_change;

typedef struct fw_comparison {
    int weights[FW_SIDES]; /* columns */
    int samples[FW_SIDES]; /* likewise; both FW_NO_METRIC unless both have whole counts */
    int runs[FW_SIDES];
    fw_change whole;
    fw_side shown;           /* the metric in use, which gives the widths: before, under --negate */
    double scales[FW_SIDES]; /* make weights comparable: 1, but for --normalize's other side */
    bool is_difference; /* the sides are only what shrank and what grew, and so have no ratio */
} fw_comparison;

/* `column` has a FW_COMPANION_BEFORE. */
fw_comparison fw_compare(const fw_profile *profile, int column, const fw_options *options);

static inline fw_side fw_other_side(fw_side side)
{
    return side == FW_BEFORE ? FW_AFTER : FW_BEFORE;
}

static inline bool fw_comparison_has_samples(const fw_comparison *comparison)
{
    return comparison->samples[FW_AFTER] != FW_NO_METRIC;
}

/* A side's weight, made comparable. */
static inline double fw_change_scaled(const fw_comparison *comparison, fw_change change,
                                      fw_side side)
{
    return change.weights[side] * comparison->scales[side];
}

/* 0.5 for growth by half; INFINITY for what is new, and -1 for what is gone. */
double fw_ratio(double before, double after);
/* The same for weights that have yet to be made comparable. */
double fw_change_ratio(const fw_comparison *comparison, fw_change change);

/*
 * How many standard deviations of sampling noise the change is, negative for a fall; NAN without
 * sample counts. If nothing changed it is about normal, and errs towards 0 for small counts.
 */
double fw_change_score(const fw_comparison *comparison, fw_change change);

/* Chance moves one figure in a hundred further than this. */
#define FW_NOISE_SCORE 2.58

/* "grew by 2 KiB, shrank by 8 KiB", either part alone, or "no change". The caller frees it. */
char *fw_describe_difference(const fw_metric *metric, fw_change change);
/* What grew less what shrank: "+2 KiB", "-6 KiB" or "0 B". */
fw_figure fw_format_difference(fw_unit unit, double shrank, double grew);

/* "+100%", "-3.2%", "0%", "new" or "removed", for a ratio. */
fw_figure fw_format_change(double ratio);
/* The same for self weight, which comes and goes while a function stays: "-100%" or "from 0". */
fw_figure fw_format_self_change(double ratio);
