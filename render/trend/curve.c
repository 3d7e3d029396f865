#include "trend/curve.h"

#include "base/quantity.h"
#include "judge/growth.h"
#include "judge/statistics.h"
#include "trend/partition.h"

#include <math.h>

/* The least deviation of a score, with samples and without, which an exact figure has too. */
#define LEAST_COUNTED 0.6
#define LEAST_UNCOUNTED 0.1
/* Weights without samples are cut into this many counts. */
#define FINEST_GRAIN 1e6
/* A build that is further from both of its neighbours is an accident, in deviations. */
#define SPIKE 2.5

enum {
    FEWEST_TO_MEASURE_NOISE = 6,
    WIDEST_SIDE = 10, /* builds */
    NARROWEST_SIDE = 3,
};

/* Every score has variance 1, if noise is that of counting plus a steady wander, as in a check. */
static double score_of(const fw_curve *curve, double value)
{
    return 2 / FW_WANDER * asinh(FW_WANDER * sqrt(value / curve->grain));
}

double fw_curve_beside(const fw_curve *curve, double level, double deviations)
{
    double score = MAX(score_of(curve, level) + deviations * curve->deviation, 0);
    return curve->grain * pow(sinh(score * FW_WANDER / 2) / FW_WANDER, 2);
}

/*
 * From the differences between neighbours, which a step or a drift hardly touches. Their median
 * would miss a function that a JIT compiler inlines in one build of five, so a higher quantile
 * counts too.
 */
static double measure_deviation(const fw_curve *curve)
{
    unsigned count = curve->count - 1;
    if (curve->count < FEWEST_TO_MEASURE_NOISE)
        return 0;
    g_autofree double *steps = g_new(double, count);
    for (unsigned i = 0; i < count; i++)
        steps[i] = score_of(curve, curve->values[i + 1]) - score_of(curve, curve->values[i]);
    qsort(steps, count, sizeof *steps, fw_compare_doubles);
    double usual = (steps[(count - 1) / 2] + steps[count / 2]) / 2;
    for (unsigned i = 0; i < count; i++)
        steps[i] = fabs(steps[i] - usual);
    qsort(steps, count, sizeof *steps, fw_compare_doubles);

    const unsigned ranks[] = {count / 2, MIN(count * 4 / 5, count - 3)};
    double deviation = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ranks); i++) {
        double expected = G_SQRT2 * fw_normal_quantile((1 - (ranks[i] + 0.5) / count) / 2);
        deviation = MAX(deviation, steps[ranks[i]] / expected);
    }
    return deviation;
}

/* The last build has no neighbour after it, and may be the first of a step. */
static double *tame_spikes(const fw_curve *curve)
{
    double *tamed = g_memdup2(curve->values, curve->count * sizeof *tamed);
    for (unsigned i = 1; i + 1 < curve->count; i++) {
        double low = MIN(curve->values[i - 1], curve->values[i + 1]);
        double high = MAX(curve->values[i - 1], curve->values[i + 1]);
        if (tamed[i] < fw_curve_beside(curve, low, -SPIKE) ||
            tamed[i] > fw_curve_beside(curve, high, SPIKE))
            tamed[i] = CLAMP(tamed[i], low, high);
    }
    return tamed;
}

static bool differ(double a, double b, double limit)
{
    return fw_exceeds(MAX(a, b), MIN(a, b) * (1 + limit));
}

static void add_shift(fw_curve *curve, fw_shift shift)
{
    unsigned narrower =
        MIN(shift.sides[0].end - shift.sides[0].start, shift.sides[1].end - shift.sides[1].start);
    shift.curve = curve;
    shift.strength = fabs(score_of(curve, shift.levels[1]) - score_of(curve, shift.levels[0])) *
                     sqrt(narrower) / curve->deviation;
    g_array_append_val(curve->shifts, shift);
}

/* The fit's largest net movement in a stretch, from the end of a level to the start of another. */
static fw_window find_largest_movement(const fw_curve *curve, fw_window stretch)
{
    const double *fitted = curve->fitted;
    unsigned extremes[2] = {stretch.start, stretch.start}; /* the lowest so far, and the highest */
    fw_window best = {stretch.start, stretch.start};
    double most = 1;
    for (unsigned i = stretch.start; i < stretch.end; i++) {
        extremes[0] = fitted[i] <= fitted[extremes[0]] ? i : extremes[0];
        extremes[1] = fitted[i] >= fitted[extremes[1]] ? i : extremes[1];
        const double ratios[] = {fitted[i] / fitted[extremes[0]], fitted[extremes[1]] / fitted[i]};
        for (int way = 0; way < 2; way++) {
            if (ratios[way] > most || (isinf(ratios[way]) && extremes[way] == best.start &&
                                       way == 0 && fitted[i] > fitted[best.end])) {
                most = ratios[way];
                best = (fw_window){extremes[way], i};
            }
        }
    }
    return best;
}

/* Slopes and slight steps that add up to more than the limit. */
static void find_drifts(fw_curve *curve, fw_window whole, double limit)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(fw_window));
    g_array_append_val(pending, whole);
    for (unsigned i = 0; i < pending->len; i++) {
        fw_window stretch = g_array_index(pending, fw_window, i);
        fw_window ends = find_largest_movement(curve, stretch);
        double levels[] = {curve->fitted[ends.start], curve->fitted[ends.end]};
        if (!differ(levels[0], levels[1], limit))
            continue;
        unsigned width = MIN(CLAMP((ends.end - ends.start) / 5, NARROWEST_SIDE, WIDEST_SIDE),
                             (stretch.end - stretch.start) / 2);
        unsigned start = MAX(ends.start + 1, stretch.start + width) - width;
        unsigned end = MIN(ends.end + width, stretch.end);
        add_shift(curve, (fw_shift){.is_drift = ends.end > ends.start + 1,
                                    .first = ends.start + 1,
                                    .last = ends.end,
                                    .levels = {levels[0], levels[1]},
                                    .sides = {{start, start + width}, {end - width, end}}});
        const fw_window rest[] = {{stretch.start, ends.start + 1}, {ends.end, stretch.end}};
        g_array_append_vals(pending, rest, G_N_ELEMENTS(rest));
    }
}

/* A break is a step if it lies past the limit from where the piece before it was heading. */
static GArray *list_steps(const fw_curve *curve, double limit)
{
    const double *fitted = curve->fitted;
    GArray *steps = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(unsigned)), 1);
    for (unsigned i = 1; i < curve->pieces->len; i++) {
        unsigned at = g_array_index(curve->pieces, fw_piece, i).start;
        bool was_sloped = g_array_index(curve->pieces, fw_piece, i - 1).is_sloped;
        double expected = was_sloped ? MAX(2 * fitted[at - 1] - fitted[at - 2], 0) : fitted[at - 1];
        if (differ(expected, fitted[at], limit) && differ(fitted[at - 1], fitted[at], limit))
            g_array_append_val(steps, at);
    }
    return g_array_append_vals(steps, &curve->count, 1);
}

static void find_shifts(fw_curve *curve, double limit)
{
    g_autoptr(GArray) steps = list_steps(curve, limit);
    const unsigned *at = (const unsigned *)steps->data;
    for (unsigned i = 1; i < steps->len; i++) {
        find_drifts(curve, (fw_window){at[i - 1], at[i]}, limit);
        if (i + 1 == steps->len)
            break;
        fw_window before = {at[i] - MIN(at[i] - at[i - 1], WIDEST_SIDE), at[i]};
        fw_window after = {at[i], MIN(at[i + 1], at[i] + WIDEST_SIDE)};
        add_shift(curve, (fw_shift){.first = at[i],
                                    .last = at[i],
                                    .levels = {curve->fitted[at[i] - 1], curve->fitted[at[i]]},
                                    .sides = {before, after}});
    }
}

void fw_curve_fit(fw_pool *pool, fw_curve *curve, double grain, double limit)
{
    double most = G_MINDOUBLE * FINEST_GRAIN;
    for (unsigned i = 0; i < curve->count; i++)
        most = MAX(most, curve->values[i]);
    curve->grain = grain > 0 ? grain : most / FINEST_GRAIN;
    curve->deviation = MAX(measure_deviation(curve), grain > 0 ? LEAST_COUNTED : LEAST_UNCOUNTED);

    g_autofree double *tamed = tame_spikes(curve);
    g_autofree double *scores = g_new(double, curve->count);
    for (unsigned i = 0; i < curve->count; i++)
        scores[i] = score_of(curve, tamed[i]) / curve->deviation;
    /* Schwarz's criterion, with more for the many curves that are searched. */
    double penalty = 3 * log(curve->count) + 4;
    curve->pieces = fw_pool_keep(pool, fw_partition(scores, curve->count, penalty),
                                 (GDestroyNotify)g_array_unref);
    curve->fitted = FW_POOL_ZEROS(pool, double, curve->count);
    for (unsigned i = 0; i < curve->pieces->len; i++)
        fw_fit_piece(tamed, g_array_index(curve->pieces, fw_piece, i), curve->fitted);
    curve->shifts = fw_pool_array(pool, sizeof(fw_shift));
    find_shifts(curve, limit);
}

void fw_curve_move_step(fw_curve *curve, fw_shift *step, unsigned at)
{
    g_autofree double *tamed = tame_spikes(curve);
    for (unsigned i = 1; i < curve->pieces->len; i++) {
        fw_piece *pair = &g_array_index(curve->pieces, fw_piece, i - 1);
        if (pair[1].start != step->first ||
            at <= MAX(pair[0].start + pair[0].is_sloped, step->sides[0].start) ||
            at >= MIN(pair[1].end - pair[1].is_sloped, step->sides[1].end))
            continue;
        pair[0].end = pair[1].start = step->first = step->last = at;
        step->sides[0].end = step->sides[1].start = at;
        for (unsigned side = 0; side < 2; side++) {
            fw_fit_piece(tamed, pair[side], curve->fitted);
            step->levels[side] = curve->fitted[at - 1 + side];
        }
    }
}
