/*
 * Which changes of a diff are real, and which fail a check. Tables and pictures all ask here. The
 * other files of judge/ are the steps of docs/verdicts.md.
 */
#pragma once

#include "judge/growth.h"

typedef struct fw_judgement {
    fw_ledger *ledger;
    fw_noise noise;
    const fw_pattern *ignore;
    double max_increase, min_share; /* 0.1 for 10% */
    unsigned rivals;
    bool judges_total;
    size_t functions; /* that are heavy enough to fail */
} fw_judgement;

/* Borrows `selection`, which is a diff. */
fw_judgement *fw_judgement_new(fw_pool *pool, const fw_selection *selection,
                               const fw_judge_settings *settings, fw_error **error);

typedef struct fw_ruling {
    fw_growth growth;
    double bar;    /* the least score that is beyond noise; NAN if noise is not known */
    int direction; /* 1 for real growth, -1 for a real fall, and 0 for noise or no change */
    bool fails;
} fw_ruling;

/* Of any stacks. `noise` is the judgement's own, or from fw_noise_within(). */
fw_ruling fw_rule_on_tally(const fw_judgement *judgement, const fw_noise *noise,
                           const double *tally);
/* Of a function's total and its self weight. FW_ROOT_FRAME stands for all stacks. */
fw_ruling fw_rule_on_total(const fw_judgement *judgement, fw_frame_id key);
fw_ruling fw_rule_on_self(const fw_judgement *judgement, fw_frame_id key);

bool fw_is_past_limit(const fw_judgement *judgement, double ratio);
