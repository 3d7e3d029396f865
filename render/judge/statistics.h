/* Textbook formulas, with nothing about profiles in them. */
#pragma once

#include <stddef.h>

typedef struct fw_weighted {
    double value, weight;
} fw_weighted;

/* Sorts `items`, of which there is at least one. An even split gives the mean of its two sides. */
double fw_weighted_median(fw_weighted *items, size_t count);

/* The z that a standard normal variable exceeds with the probability `tail`, which is under 0.5. */
double fw_normal_quantile(double tail);

/* Student's t with the same tail as a normal score. `freedom` may be infinite. */
double fw_t_of_z(double z, double freedom);

/* The median of a chi-square variable. */
double fw_chi_square_median(double freedom);

/* Pearson's chi-square of `counts` against one rate that is common to their `exposures`. */
double fw_pearson(const double *counts, const double *exposures, size_t count);

/*
 * The G-test of `hits` among `trials` against the probability `chance`, with half a hit's
 * correction for continuity, as a normal score: negative for too few hits.
 */
double fw_g_score(double hits, double trials, double chance);

typedef struct fw_two_samples {
    double means[2];
    double variance; /* of one value, pooled; 0 without any freedom */
    double freedom;
    double spread; /* times a standard deviation, the standard error of the means' difference */
} fw_two_samples;

/* `values` holds the first sample and then the second. */
fw_two_samples fw_pool_samples(const double *values, const int sizes[2]);
