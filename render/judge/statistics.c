#include "judge/statistics.h"

#include <math.h>
#include <stdlib.h>

static int by_value(const void *left, const void *right)
{
    const fw_weighted *a = left;
    const fw_weighted *b = right;
    return (a->value > b->value) - (a->value < b->value);
}

double fw_weighted_median(fw_weighted *items, size_t count)
{
    qsort(items, count, sizeof *items, by_value);
    double half = 0;
    for (size_t i = 0; i < count; i++)
        half += items[i].weight / 2;

    const double rounding = 1e-9 * half;
    double below = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        below += items[i].weight;
        if (below >= half - rounding)
            return below > half + rounding ? items[i].value
                                           : (items[i].value + items[i + 1].value) / 2;
    }
    return items[count - 1].value;
}

/* Abramowitz and Stegun, 26.2.23: right to within 0.0005. */
double fw_normal_quantile(double tail)
{
    double t = sqrt(-2 * log(tail));
    return t - (2.515517 + t * (0.802853 + t * 0.010328)) /
                   (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
}

/* Wallace (1959). Far out in the tail it gives too large a t, which is the safe side. */
double fw_t_of_z(double z, double freedom)
{
    if (isinf(freedom))
        return z;
    double factor = (8 * freedom + 1) / (8 * freedom + 3);
    return copysign(sqrt(freedom * expm1(pow(z / factor, 2) / freedom)), z);
}

/* Wilson and Hilferty (1931). */
double fw_chi_square_median(double freedom)
{
    return freedom * pow(1 - 2 / (9 * freedom), 3);
}

double fw_pearson(const double *counts, const double *exposures, size_t count)
{
    double all = 0;
    double exposure = 0;
    for (size_t i = 0; i < count; i++) {
        all += counts[i];
        exposure += exposures[i];
    }
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        double expected = all * (exposures[i] / exposure);
        sum += expected > 0 ? pow((counts[i] - expected) / sqrt(expected), 2) : 0;
    }
    return sum;
}

static double deviance(double seen, double expected)
{
    return seen > 0 ? 2 * seen * log(seen / expected) : 0;
}

double fw_g_score(double hits, double trials, double chance)
{
    double expected = trials * chance;
    double excess = hits - expected;
    double seen = expected + copysign(fmax(fabs(excess) - 0.5, 0), excess);
    double g = deviance(seen, expected) + deviance(trials - seen, trials - expected);
    return copysign(sqrt(fmax(g, 0)), excess);
}

fw_two_samples fw_pool_samples(const double *values, const int sizes[2])
{
    fw_two_samples pooled = {.freedom = sizes[0] + sizes[1] - 2,
                             .spread = sqrt(1.0 / sizes[0] + 1.0 / sizes[1])};
    for (int sample = 0; sample < 2; values += sizes[sample++]) {
        for (int i = 0; i < sizes[sample]; i++)
            pooled.means[sample] += values[i] / sizes[sample];
        for (int i = 0; pooled.freedom > 0 && i < sizes[sample]; i++)
            pooled.variance += pow(values[i] - pooled.means[sample], 2) / pooled.freedom;
    }
    return pooled;
}
