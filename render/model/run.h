/* The profiles that go into series, and the one metric by which they are compared. */
#pragma once

#include "model/profile.h"
#include "model/settings.h"

typedef struct fw_run {
    const fw_profile *profile;
    const char *series; /* its name */
    int column;         /* of the metric that is compared */
    double interval;    /* what each sample is taken to weigh, where samples are compared; else 0 */
} fw_run;

/* Sets `column` and `interval`. Fails if the runs share no quantity, or one has no weight. */
bool fw_runs_agree(fw_run *runs, size_t count, const fw_merge_settings *settings, fw_error **error);

static inline const fw_metric *fw_run_metric(const fw_run *run)
{
    return fw_profile_metric(run->profile, run->column);
}

/* The column that counts the samples behind the metric, or FW_NO_METRIC. */
static inline int fw_run_samples(const fw_run *run)
{
    return fw_profile_samples(run->profile, run->column);
}

/* Whether its format does not say what it counts, so that its numbers only pass for samples. */
bool fw_metric_is_bare_count(const fw_metric *metric, const fw_profile *profile);

static inline bool fw_run_is_bare_count(const fw_run *run)
{
    return fw_metric_is_bare_count(fw_run_metric(run), run->profile);
}

/* Its input's name, or else its series'. The caller frees it. */
char *fw_run_title(const fw_run *run);
