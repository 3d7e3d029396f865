/*
 * What the heavier functions of a diff say together: how slow each run was, and how far counts
 * scatter. Most functions are taken not to have changed. The method is that of gene counts (Anders
 * and Huber, 2010), with a quasi-Poisson dispersion.
 */
#pragma once

#include "judge/ledger.h"

/* One function's self weight in each run, in counts. */
typedef struct fw_count_row {
    double mean;
    double counts[FW_MOST_RUNS];
} fw_count_row;

typedef struct fw_fit {
    double size_factors[FW_MOST_RUNS]; /* 1.2 for a run in which everything took a fifth longer */
    double reference;                  /* the counts in one run that they rest on */
    double dispersion; /* the median function's variance over what counting alone gives */
    size_t outliers;   /* among those functions: they moved against the others */
    size_t functions;  /* that it rests on */
} fw_fit;

/* `rows` go by falling mean. With none that is heavy enough, every factor is 1. */
fw_fit fw_fit_runs(const fw_count_row *rows, size_t count, const int runs[FW_SIDES]);

/* Pearson's chi-square of `counts` within each side, which has two degrees fewer than runs. */
double fw_scatter_within_sides(const double *counts, const double *size_factors,
                               const int runs[FW_SIDES]);
