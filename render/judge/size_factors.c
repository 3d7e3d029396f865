#include "judge/size_factors.h"

#include "judge/statistics.h"

#include <math.h>

enum {
    ROUNDS = 3,
    ALWAYS_USED = 10, /* of the heaviest functions, however great the dispersion */
};

/* Lighter functions come and go between runs. */
#define LEAST_COUNT 5
/* How far an unchanged function may move against the others, as a share of its weight. */
#define LEEWAY 0.03
/* The same, as it limits a function's part in a size factor: no heavy one may dictate that. */
#define DISTRUST 0.05

typedef struct table {
    const fw_count_row *rows;
    size_t count;
    size_t runs;
} table;

static size_t count_heavy(const fw_count_row *rows, size_t count, double dispersion)
{
    size_t heavy = 0;
    while (heavy < count &&
           rows[heavy].mean >= LEAST_COUNT * (heavy < ALWAYS_USED ? 1 : MAX(dispersion, 1)))
        heavy++;
    return heavy;
}

/* Heavier rows are surer, but the two heaviest count for no more than the third. */
static void take_medians(fw_fit *fit, table t)
{
    double most = t.rows[MIN(t.count, 3) - 1].mean;
    g_autofree fw_weighted *ratios = g_new(fw_weighted, t.count);
    for (size_t run = 0; run < t.runs; run++) {
        for (size_t i = 0; i < t.count; i++)
            ratios[i] = (fw_weighted){t.rows[i].counts[run] / t.rows[i].mean,
                                      sqrt(MIN(t.rows[i].mean, most))};
        double median = fw_weighted_median(ratios, t.count);
        fit->size_factors[run] = median > 0 ? median : 1;
    }
    fit->reference = 0;
    for (size_t i = 0; i < t.count; i++)
        fit->reference += MIN(t.rows[i].mean, most);
}

static bool is_outlier(const fw_fit *fit, const fw_count_row *row, size_t runs)
{
    /* Above its freedom. A chi-square with one degree passes 8 one time in 200. */
    const double slack = 7;
    double usual = MAX(fit->dispersion, 1) + LEEWAY * LEEWAY * row->mean;
    return fw_pearson(row->counts, fit->size_factors, runs) / usual >= (double)runs - 1 + slack;
}

/* A median wastes counts. This is a ratio of sums, over the rows that agree with it. */
static void refine(fw_fit *fit, table t)
{
    double sums[FW_MOST_RUNS] = {0};
    double expected = 0;
    double reference = 0;
    fit->outliers = 0;
    for (const fw_count_row *row = t.rows; row < t.rows + t.count; row++) {
        if (is_outlier(fit, row, t.runs)) {
            fit->outliers++;
            continue;
        }
        double weight = 1 / (1 + DISTRUST * DISTRUST * row->mean / MAX(fit->dispersion, 1));
        for (size_t run = 0; run < t.runs; run++)
            sums[run] += weight * row->counts[run];
        expected += weight * row->mean;
        reference += row->mean;
    }
    for (size_t run = 0; run < t.runs; run++)
        if (sums[run] == 0)
            return;
    for (size_t run = 0; run < t.runs; run++)
        fit->size_factors[run] = sums[run] / expected;
    fit->reference = reference;
}

double fw_scatter_within_sides(const double *counts, const double *size_factors,
                               const int runs[FW_SIDES])
{
    size_t before = (size_t)runs[FW_BEFORE];
    return fw_pearson(counts, size_factors, before) +
           fw_pearson(counts + before, size_factors + before, (size_t)runs[FW_AFTER]);
}

/* With one run a side there is only the scatter between the sides, changes included. */
static double measure_dispersion(const fw_fit *fit, table t, const int runs[FW_SIDES])
{
    bool has_repeats = t.runs > FW_SIDES;
    g_autofree fw_weighted *scatters = g_new(fw_weighted, t.count);
    for (size_t i = 0; i < t.count; i++)
        scatters[i] = (fw_weighted){
            has_repeats ? fw_scatter_within_sides(t.rows[i].counts, fit->size_factors, runs)
                        : fw_pearson(t.rows[i].counts, fit->size_factors, t.runs),
            1};
    return fw_weighted_median(scatters, t.count) /
           fw_chi_square_median(has_repeats ? (double)t.runs - FW_SIDES : 1);
}

/* Which functions are heavy, and which are outliers, depends on the dispersion, and it on them. */
fw_fit fw_fit_runs(const fw_count_row *rows, size_t count, const int runs[FW_SIDES])
{
    table t = {rows, count_heavy(rows, count, INFINITY),
               (size_t)runs[FW_BEFORE] + (size_t)runs[FW_AFTER]};
    fw_fit fit = {.reference = INFINITY, .dispersion = 1};
    for (size_t run = 0; run < t.runs; run++)
        fit.size_factors[run] = 1;
    for (int round = 0; round < ROUNDS && t.count > 0; round++) {
        take_medians(&fit, t);
        refine(&fit, t);
        refine(&fit, t);
        fit.dispersion = measure_dispersion(&fit, t, runs);
        fit.functions = t.count;
        t.count = count_heavy(rows, count, fit.dispersion);
    }
    return fit;
}
