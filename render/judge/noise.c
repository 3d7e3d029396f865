#include "judge/noise.h"

#include "judge/drift.h"
#include "judge/period.h"
#include "judge/size_factors.h"
#include "model/run.h"

#include <math.h>

enum {
    MOST_FITTED = 200,    /* functions */
    FEW_FUNCTIONS = 10,   /* fewer say little about the noise of a single pair of runs */
    FEWEST_TO_SCATTER = 5 /* among fewer, the median function may be one that changed */
};

/* Weights without samples are cut into this many counts, until their dispersion says better. */
#define FINEST_GRAIN 1e6
/* A timer's samples are evenly spaced, and so can scatter a little less than Poisson's. */
#define LEAST_DISPERSION 0.7
/* In samples. Chosen on the recordings of tests/bench/verdicts.py. */
#define BURST 72

bool fw_is_bursty(const fw_frame *frame)
{
    return g_str_equal(frame->name, "(garbage collector)");
}

double fw_noise_counts(const fw_noise *noise, const double *tally, double *counts)
{
    const fw_counting *counting = &noise->counting;
    double unit = 0;
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++)
        unit += fw_count_weight(counting, fw_tally_change(tally), side) * counting->runs[side] / 2;
    double mean = 0;
    for (int run = 0; run < fw_noise_runs(noise); run++) {
        counts[run] = unit > 0 ? tally[FW_TALLY_RUNS + run] / unit : 0;
        mean += counts[run] / fw_noise_runs(noise);
    }
    return mean;
}

static int by_falling_weight(gconstpointer left, gconstpointer right)
{
    const double *a = *(const double *const *)left;
    const double *b = *(const double *const *)right;
    double lead = (a[FW_BEFORE] - b[FW_BEFORE]) + (a[FW_AFTER] - b[FW_AFTER]);
    lead = lead != 0 ? lead : a[FW_BEFORE] - b[FW_BEFORE];
    return (lead < 0) - (lead > 0);
}

/* The self tallies of the heaviest functions that both sides have. */
static GPtrArray *list_common(const fw_ledger *ledger)
{
    GPtrArray *tallies = g_ptr_array_new();
    for (fw_frame_id id = 1; id < ledger->frames; id++) {
        const double *self = fw_ledger_self(ledger, id);
        if (self[FW_BEFORE] > 0 && self[FW_AFTER] > 0 &&
            !fw_is_bursty(fw_profile_frame(ledger->selection->profile, id)))
            g_ptr_array_add(tallies, (gpointer)self);
    }
    g_ptr_array_sort(tallies, by_falling_weight);
    g_ptr_array_set_size(tallies, (int)MIN(tallies->len, MOST_FITTED));
    return tallies;
}

static fw_fit fit_common(const fw_noise *noise, const GPtrArray *common)
{
    g_autofree fw_count_row *rows = g_new(fw_count_row, common->len);
    for (unsigned i = 0; i < common->len; i++)
        rows[i].mean = fw_noise_counts(noise, common->pdata[i], rows[i].counts);
    return fw_fit_runs(rows, common->len, noise->counting.runs);
}

/* Whether half of the first `count` kept their weight, or their proportions, to the last digit. */
static bool moves_in_step(const GPtrArray *common, size_t count)
{
    const double *const *tallies = (const double *const *)common->pdata;
    for (size_t i = 0; i < count; i++) {
        double growth = tallies[i][FW_AFTER] / tallies[i][FW_BEFORE];
        size_t alike = 0;
        for (size_t j = 0; j < count; j++)
            alike += fw_ratio(tallies[j][FW_BEFORE] * growth, tallies[j][FW_AFTER]) == 0;
        if (2 * alike >= count && (alike > 1 || fw_ratio(1, growth) == 0))
            return true;
    }
    return false;
}

/*
 * A handful of counts cannot show their own scatter. If they are bare, or are the whole program,
 * they are taken at their word, unless they all moved together as on a slower machine.
 */
static bool is_handful(const fw_noise *noise, const fw_ledger *ledger, const fw_fit *fit)
{
    const double most_scatter = 6;
    bool moves_together =
        fit->functions > 2 && fit->outliers == 0 && fit->dispersion < most_scatter;
    bool is_bare = fw_metric_is_bare_count(&ledger->selection->metric, ledger->selection->profile);
    return fw_noise_runs(noise) == FW_SIDES && fit->functions < FEW_FUNCTIONS &&
           (is_bare || (noise->counting.has_samples && ledger->frames <= FEW_FUNCTIONS)) &&
           noise->counting.period == 1 &&
           fw_count_of(&noise->counting, noise->counting.whole, FW_BEFORE) < FINEST_GRAIN &&
           !moves_together;
}

static fw_method choose_method(const fw_noise *noise, const fw_ledger *ledger, const fw_fit *fit)
{
    const fw_selection *selection = ledger->selection;
    if (selection->comparison.is_difference)
        return FW_METHOD_LIMIT;
    if (fw_noise_runs(noise) > FW_SIDES)
        return FW_METHOD_RUNS;
    if (noise->counting.has_samples)
        return FW_METHOD_SAMPLES;
    return fw_is_timed(&selection->metric) && !noise->is_steady && fit->functions >= FEW_FUNCTIONS
               ? FW_METHOD_FUNCTIONS
               : FW_METHOD_LIMIT;
}

static double choose_dispersion(const fw_noise *noise, const fw_fit *fit)
{
    if (noise->is_steady)
        return 1;
    if (noise->method == FW_METHOD_RUNS)
        return fmax(fit->dispersion, LEAST_DISPERSION);
    return fit->functions < FEWEST_TO_SCATTER ? 1 : fmax(fit->dispersion, 1);
}

static fw_counting start_counting(const fw_ledger *ledger)
{
    const fw_comparison *c = &ledger->selection->comparison;
    double heavier = MAX(ledger->whole[FW_BEFORE], ledger->whole[FW_AFTER]);
    return (fw_counting){
        .runs = {c->runs[FW_BEFORE], c->runs[FW_AFTER]},
        .has_samples = fw_comparison_has_samples(c),
        .whole = fw_tally_change(ledger->whole),
        .period = fw_comparison_has_samples(c) ? fw_find_period(ledger->selection)
                                               : MAX(heavier / FINEST_GRAIN, G_MINDOUBLE),
        .drift = 1,
        .unchanged = 1,
    };
}

fw_noise fw_noise_of(const fw_ledger *ledger)
{
    fw_noise noise = {.counting = start_counting(ledger), .scales = {1, 1}};
    g_autoptr(GPtrArray) common = list_common(ledger);
    fw_fit fit = fit_common(&noise, common);
    noise.is_steady = moves_in_step(common, fit.functions) || is_handful(&noise, ledger, &fit);
    noise.method = choose_method(&noise, ledger, &fit);

    bool follows_machine = !noise.is_steady && fw_is_timed(&ledger->selection->metric);
    double dispersion = choose_dispersion(&noise, &fit);
    noise.counting.period *= dispersion;
    noise.counting.burst = follows_machine ? BURST * MAX(1 / dispersion, 0.5) : 0;
    if (noise.method != FW_METHOD_LIMIT)
        noise.counting.drift =
            fw_find_drift(fit.size_factors, noise.counting.runs, follows_machine);
    noise.reference = noise.counting.drift == 1 ? INFINITY : fit.reference / dispersion;
    memcpy(noise.size_factors, fit.size_factors, sizeof fit.size_factors);
    return ledger->selection->settings.normalize ? fw_noise_within(&noise, ledger->whole) : noise;
}

fw_noise fw_noise_within(const fw_noise *noise, const double *whole)
{
    fw_noise within = *noise;
    if (whole[FW_BEFORE] <= 0 || whole[FW_AFTER] <= 0)
        return within;
    within.scales[FW_BEFORE] = within.counting.drift = within.counting.unchanged =
        whole[FW_AFTER] / whole[FW_BEFORE];
    within.reference = INFINITY;
    for (int run = 0; run < fw_noise_runs(noise); run++)
        within.size_factors[run] = whole[FW_TALLY_RUNS + run] / whole[FW_AFTER];
    return within;
}
