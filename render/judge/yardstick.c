#include "judge/yardstick.h"

#include <math.h>

/* The most that the other functions' spread counts for, in degrees of freedom. */
#define BORROWED_FREEDOM 4

static size_t first_run(const fw_yardstick *y, fw_side side)
{
    return FW_TALLY_RUNS + (side == FW_AFTER ? (size_t)y->comparison.runs[FW_BEFORE] : 0);
}

static void scale_runs(fw_yardstick *y, const double *whole)
{
    for (size_t i = FW_TALLY_RUNS; i < y->width; i++)
        y->scales[i] = whole[i] > 0 && whole[y->comparison.shown] > 0
                           ? whole[y->comparison.shown] / whole[i]
                           : 1;
}

fw_yardstick fw_yardstick_of(const fw_selection *selection, double *whole)
{
    const fw_profile *profile = selection->profile;
    const fw_comparison *c = &selection->comparison;
    fw_yardstick y = {.comparison = *c, .width = FW_TALLY_RUNS};
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        y.columns[side] = c->weights[side];
        y.columns[FW_TALLY_SAMPLES + side] = c->samples[side];
        for (int run = c->weights[side]; (run = fw_profile_next_run(profile, run)) != FW_NO_METRIC;)
            y.columns[y.width++] = run;
    }
    y.method = y.width > FW_TALLY_RUNS        ? FW_METHOD_RUNS
               : fw_comparison_has_samples(c) ? FW_METHOD_SAMPLES
                                              : FW_METHOD_LIMIT;
    for (size_t i = 0; i < y.width; i++) {
        whole[i] = y.columns[i] == FW_NO_METRIC ? 0 : fw_tree_total(&profile->tree, y.columns[i]);
        y.scales[i] = 1;
    }
    if (selection->options->normalize)
        scale_runs(&y, whole);
    return y;
}

fw_yardstick fw_yardstick_within(const fw_yardstick *yardstick, const double *whole)
{
    fw_yardstick y = *yardstick;
    fw_side other = fw_other_side(y.comparison.shown);
    if (whole[FW_BEFORE] > 0 && whole[FW_AFTER] > 0)
        y.comparison.scales[other] = whole[y.comparison.shown] / whole[other];
    scale_runs(&y, whole);
    return y;
}

static double mean_of(const fw_yardstick *y, const double *tally, fw_side side)
{
    if (y->method != FW_METHOD_RUNS)
        return tally[side] * y->comparison.scales[side];
    double sum = 0;
    for (size_t i = first_run(y, side), left = (size_t)y->comparison.runs[side]; left--; i++)
        sum += tally[i] * y->scales[i];
    return sum / y->comparison.runs[side];
}

/* Pooled over both sides, in units of the heavier one, so that no square can overflow. */
typedef struct spread {
    double freedom;
    double difference; /* of the means */
    double variance;   /* of one run */
    double sampling;   /* the variance that the sample counts alone would give */
    double square;     /* of the mean */
} spread;

static spread spread_of(const fw_yardstick *y, const double *tally)
{
    const int *runs = y->comparison.runs;
    const double means[] = {mean_of(y, tally, FW_BEFORE), mean_of(y, tally, FW_AFTER)};
    double unit = MAX(means[FW_BEFORE], means[FW_AFTER]);
    spread s = {.freedom = runs[FW_BEFORE] + runs[FW_AFTER] - FW_SIDES};
    if (unit <= 0)
        return s;

    s.difference = (means[FW_AFTER] - means[FW_BEFORE]) / unit;
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        for (size_t i = first_run(y, side), left = (size_t)runs[side]; left--; i++)
            s.variance += pow((tally[i] * y->scales[i] - means[side]) / unit, 2) / s.freedom;
        double square = pow(means[side] / unit, 2) * (runs[side] - 1) / s.freedom;
        double samples = tally[FW_TALLY_SAMPLES + side];
        s.square += square;
        s.sampling += samples > 0 ? square * runs[side] / samples : 0;
    }
    return s;
}

double fw_excess_spread(const fw_yardstick *yardstick, const double *tally)
{
    spread s = spread_of(yardstick, tally);
    return s.square > 0 ? MAX(s.variance - s.sampling, 0) / s.square : 0;
}

/* Student's t as a normal score, by Wallace's approximation, which errs low far out in the tail. */
static double t_score(const fw_yardstick *y, double difference, double variance, double freedom)
{
    const int *runs = y->comparison.runs;
    double error = variance * (1.0 / runs[FW_BEFORE] + 1.0 / runs[FW_AFTER]);
    if (error <= 0)
        return INFINITY;
    return (8 * freedom + 1) / (8 * freedom + 3) *
           sqrt(freedom * log1p(difference * difference / error / freedom));
}

/*
 * Two or three runs say so little about their own spread that a plain t-test would let a doubling
 * pass. So a second test adds what the other functions say: that may widen the spread, never
 * narrow it, but makes it more certain. Either test will do.
 */
static double score_between_runs(const fw_yardstick *y, const double *tally)
{
    spread s = spread_of(y, tally);
    double borrowed = MIN(2 * s.freedom, BORROWED_FREEDOM);
    double usual = y->usual_spread * s.square + s.sampling;
    double blend = (s.freedom * s.variance + borrowed * usual) / (s.freedom + borrowed);
    double alone = t_score(y, s.difference, s.variance, s.freedom);
    double helped = t_score(y, s.difference, MAX(s.variance, blend), s.freedom + borrowed);
    return copysign(MAX(alone, helped), s.difference);
}

/*
 * Erratic runs after a change widen the spread so much that no t-test sees even a tenfold growth.
 * It is plain, though, if each of them is at least twice every run before.
 */
static bool is_plainly_above(const fw_yardstick *y, const double *tally, fw_side side)
{
    enum {
        FEWEST_RUNS = 3
    };
    const int *runs = y->comparison.runs;
    fw_side other = fw_other_side(side);
    double lowest = INFINITY;
    double highest = 0;
    for (size_t i = first_run(y, side), left = (size_t)runs[side]; left--; i++)
        lowest = MIN(lowest, tally[i] * y->scales[i]);
    for (size_t i = first_run(y, other), left = (size_t)runs[other]; left--; i++)
        highest = MAX(highest, tally[i] * y->scales[i]);
    return MIN(runs[side], runs[other]) >= FEWEST_RUNS && lowest > 0 && lowest >= 2 * highest;
}

static double score_of(const fw_yardstick *y, const double *tally)
{
    const double *samples = tally + FW_TALLY_SAMPLES;
    fw_change change = {{tally[FW_BEFORE], tally[FW_AFTER]},
                        {samples[FW_BEFORE], samples[FW_AFTER]}};
    double counted = fw_change_score(&y->comparison, change);
    if (y->method != FW_METHOD_RUNS)
        return counted;

    /* Runs that happen to agree are no surer than their samples allow. */
    double between = is_plainly_above(y, tally, FW_AFTER)    ? INFINITY
                     : is_plainly_above(y, tally, FW_BEFORE) ? -INFINITY
                                                             : score_between_runs(y, tally);
    if (isnan(counted))
        return between;
    return between > 0 ? CLAMP(counted, 0, between) : CLAMP(counted, between, 0);
}

fw_growth fw_measure(const fw_yardstick *yardstick, const double *tally)
{
    double before = mean_of(yardstick, tally, FW_BEFORE);
    double after = mean_of(yardstick, tally, FW_AFTER);
    double ratio = fw_ratio(before, after);
    bool is_steady = ratio == 0 && yardstick->method != FW_METHOD_LIMIT;
    return (fw_growth){{before, after}, ratio, is_steady ? 0 : score_of(yardstick, tally)};
}
