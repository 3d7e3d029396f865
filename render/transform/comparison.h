/* The two sides of a diff: where their figures are, and how to set them against each other. */
#pragma once

#include "model/profile.h"
#include "transform/settings.h"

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
    double sample_scales[FW_SIDES]; /* the same for samples, if those stand for weights; else 0 */
    bool is_difference; /* the sides are only what shrank and what grew, and so have no ratio */
} fw_comparison;

/* `column` has a FW_COMPANION_BEFORE. */
fw_comparison fw_compare(const fw_profile *profile, int column, const fw_select_settings *settings);

static inline fw_side fw_other_side(fw_side side)
{
    return side == FW_BEFORE ? FW_AFTER : FW_BEFORE;
}

static inline bool fw_comparison_has_samples(const fw_comparison *comparison)
{
    return comparison->samples[FW_AFTER] != FW_NO_METRIC;
}

/* Where a stall is billed to the sample before it, times mislead, and samples are compared. */
static inline bool fw_comparison_is_by_samples(const fw_comparison *comparison)
{
    return comparison->sample_scales[FW_AFTER] > 0;
}

/* A side's weight, made comparable. */
static inline double fw_change_scaled(const fw_comparison *comparison, fw_change change,
                                      fw_side side)
{
    return fw_comparison_is_by_samples(comparison)
               ? change.samples[side] * comparison->sample_scales[side]
               : change.weights[side] * comparison->scales[side];
}

/* For people: a mean of counts would otherwise show three decimals that mean nothing. */
double fw_round_mean(const fw_comparison *comparison, fw_side side, double weight);

/* 0.5 for growth by half; INFINITY for what is new, and -1 for what is gone. */
double fw_ratio(double before, double after);
/* The same for weights that have yet to be made comparable. */
double fw_change_ratio(const fw_comparison *comparison, fw_change change);

/* "grew by 2 KiB, shrank by 8 KiB", either part alone, or "no change". The caller frees it. */
char *fw_describe_difference(const fw_metric *metric, fw_change change);
/* What grew less what shrank: "+2 KiB", "-6 KiB" or "0 B". */
fw_figure fw_format_difference(fw_unit unit, double shrank, double grew);

/* "+100%", "-3.2%", "0%", "new" or "removed", for a ratio. */
fw_figure fw_format_change(double ratio);
/* The same for self weight, which comes and goes while a function stays: "-100%" or "from 0". */
fw_figure fw_format_self_change(double ratio);
