/* How noisy the recordings of a diff are, as far as they themselves tell. */
#pragma once

#include "judge/counting.h"
#include "judge/ledger.h"

/* What noise is judged from. */
typedef enum fw_method {
    FW_METHOD_LIMIT,     /* nothing */
    FW_METHOD_FUNCTIONS, /* how far the other functions moved */
    FW_METHOD_SAMPLES,   /* that, and sample counts */
    FW_METHOD_RUNS,      /* those, and the spread between runs */
} fw_method;

typedef struct fw_noise {
    fw_method method;
    bool is_steady; /* the machine added nothing to the noise of counting */
    fw_counting counting;
    double scales[FW_SIDES];           /* turn weights into shares, where those are compared */
    double size_factors[FW_MOST_RUNS]; /* of each run, those before first */
    double reference; /* the counts in one run that the drift rests on; infinite without drift */
} fw_noise;

fw_noise fw_noise_of(const fw_ledger *ledger);

/* The same, but for shares of the tally `whole`. */
fw_noise fw_noise_within(const fw_noise *noise, const double *whole);

static inline int fw_noise_runs(const fw_noise *noise)
{
    return noise->counting.runs[FW_BEFORE] + noise->counting.runs[FW_AFTER];
}

/* Whether the weights repeat from run to run and are not sampled, as bytes may be. */
static inline bool fw_noise_is_exact(const fw_noise *noise)
{
    return noise->is_steady && !noise->counting.has_samples;
}

/* How much longer the same work took after than before: 1.2 for a fifth. */
static inline double fw_noise_drift(const fw_noise *noise)
{
    return noise->counting.drift * noise->scales[FW_AFTER] / noise->scales[FW_BEFORE];
}

/* Fills in the weight of each run of `tally` as a count, and returns their mean. */
double fw_noise_counts(const fw_noise *noise, const double *tally, double *counts);

/* Whether a function is a runtime's own, which works in bursts that follow the machine's load. */
bool fw_is_bursty(const fw_frame *frame);
