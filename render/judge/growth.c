/*
 * A few runs say little about a function's variance, so its own is pulled towards what a function
 * of its weight usually has, as in limma's moderated t-test (Smyth, 2004). Variances are in units
 * of the counting noise.
 */
#include "judge/growth.h"

#include "base/quantity.h"
#include "judge/size_factors.h"
#include "judge/statistics.h"

#include <math.h>

/* What the usual variance counts for against a function's own, in degrees of freedom. */
#define PRIOR_FREEDOM 6
/* How sure the usual variance is, since many functions and the law of counting stand behind it. */
#define PRIOR_CERTAINTY 30
/* A function whose own variance is more times the usual than this borrows ever less. */
#define ERRATIC 3

/* To tell one odd run from the rule. */
static bool has_enough_runs(const fw_noise *noise)
{
    return MIN(noise->counting.runs[FW_BEFORE], noise->counting.runs[FW_AFTER]) >= 3;
}

/*
 * Erratic runs after a change widen the spread so much that no t-test sees even a tenfold growth.
 * It is plain, though, if each run of one side is at least twice every run of the other.
 */
static bool are_far_apart(const fw_noise *noise, const double *counts)
{
    const int *runs = noise->counting.runs;
    double lowest[] = {INFINITY, INFINITY};
    double highest[] = {0, 0};
    for (int run = 0; run < fw_noise_runs(noise); run++) {
        fw_side side = run < runs[FW_BEFORE] ? FW_BEFORE : FW_AFTER;
        lowest[side] = MIN(lowest[side], counts[run] * noise->scales[side]);
        highest[side] = MAX(highest[side], counts[run] * noise->scales[side]);
    }
    return has_enough_runs(noise) && (!fw_exceeds(2 * highest[FW_BEFORE], lowest[FW_AFTER]) ||
                                      !fw_exceeds(2 * highest[FW_AFTER], lowest[FW_BEFORE]));
}

/*
 * A timer samples a long stretch of work far more evenly than chance would. Only many runs can show
 * that, since a few agree by luck.
 */
static double least_variance(double freedom)
{
    const double doubted = 8; /* degrees of freedom, as from five runs a side */
    return CLAMP(doubted / freedom, 0.15, 1);
}

static void estimate_deviation(fw_growth *growth, const fw_noise *noise, const double *tally)
{
    double counts[FW_MOST_RUNS];
    double mean = fw_noise_counts(noise, tally, counts);
    double freedom = are_far_apart(noise, counts) ? 0 : fw_noise_runs(noise) - FW_SIDES;
    double scatter = fw_scatter_within_sides(counts, noise->size_factors, noise->counting.runs);
    double own = freedom > 0 ? scatter / freedom : 0;
    if (fw_noise_is_exact(noise) && scatter < 1e-9) {
        growth->deviation = 0;
        growth->freedom = INFINITY;
        return;
    }
    bool wanders = !noise->is_steady || own > 1;
    double prior = 1 + (wanders ? mean * FW_WANDER * FW_WANDER : 0) + mean / noise->reference;
    if (freedom == 0) {
        growth->deviation = sqrt(prior);
        growth->freedom = noise->is_steady ? INFINITY : PRIOR_CERTAINTY;
        return;
    }
    double trust = own > ERRATIC * prior ? ERRATIC * prior / own : 1;
    double borrowed = trust * PRIOR_FREEDOM;
    double moderated = (borrowed * prior + freedom * own) / (borrowed + freedom);
    growth->deviation = sqrt(fmax(moderated, least_variance(freedom)));
    growth->freedom = freedom + trust * PRIOR_CERTAINTY;
}

static void score(fw_growth *growth, const fw_noise *noise, const double *tally)
{
    growth->score = fw_counting_score(&noise->counting, fw_tally_change(tally));
    estimate_deviation(growth, noise, tally);
}

/* Lowers the heaviest run of `side` to the next heaviest, for the machine's speed in each. */
static void winsorize(const fw_noise *noise, double *tally, fw_side side)
{
    const int *runs = noise->counting.runs;
    int first = side == FW_BEFORE ? 0 : runs[FW_BEFORE];
    double *weights = tally + FW_TALLY_RUNS + first;
    const double *factors = noise->size_factors + first;
    int heaviest = 0;
    double next = 0;
    for (int run = 1; run < runs[side]; run++) {
        double rate = weights[run] / factors[run];
        double most = weights[heaviest] / factors[heaviest];
        next = MAX(next, MIN(rate, most));
        heaviest = rate > most ? run : heaviest;
    }
    double kept = 1 - (weights[heaviest] - next * factors[heaviest]) / runs[side] / tally[side];
    weights[heaviest] = next * factors[heaviest];
    tally[side] *= kept;
    tally[FW_TALLY_SAMPLES + side] *= kept;
}

/* One stalled run widens the spread by more than it adds to the change, and must not hide that. */
static void look_past_stall(fw_growth *growth, const fw_noise *noise, const double *tally)
{
    const double sure = 4; /* as a normal score */
    double tamed[FW_TALLY_MOST];
    memcpy(tamed, tally, (FW_TALLY_RUNS + (size_t)fw_noise_runs(noise)) * sizeof *tally);
    winsorize(noise, tamed, growth->score > 0 ? FW_AFTER : FW_BEFORE);
    fw_growth again = *growth;
    score(&again, noise, tamed);
    if (copysign(1, growth->score) * again.score > fw_growth_bar(again, sure))
        *growth = again;
}

fw_growth fw_measure(const fw_noise *noise, const double *tally)
{
    double before = tally[FW_BEFORE] * noise->scales[FW_BEFORE];
    double after = tally[FW_AFTER] * noise->scales[FW_AFTER];
    double expected = before * fw_noise_drift(noise);
    fw_growth growth = {
        .weights = {before, after},
        .ratio = fw_ratio(before, after),
        .expected = expected,
        .net_ratio = fw_ratio(expected, after),
        .score = NAN,
    };
    if (noise->method == FW_METHOD_LIMIT)
        return growth;
    score(&growth, noise, tally);
    if (has_enough_runs(noise) && growth.deviation > 1 && growth.score != 0)
        look_past_stall(&growth, noise, tally);
    return growth;
}

double fw_growth_bar(fw_growth growth, double z)
{
    return growth.deviation * fw_t_of_z(z, growth.freedom);
}

double fw_growth_margin(const fw_noise *noise, const double *tally, double z)
{
    const fw_counting *counting = &noise->counting;
    fw_change change = fw_tally_change(tally);
    double errors[FW_SIDES];
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++)
        errors[side] = fw_count_weight(counting, change, side) *
                       sqrt(MAX(fw_count_of(counting, change, side), 1));
    return fw_growth_bar(fw_measure(noise, tally), z) *
           hypot(errors[FW_BEFORE] * counting->drift, errors[FW_AFTER]);
}
