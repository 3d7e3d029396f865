/* What a change may do before it fails. */
#pragma once

#include "base/pattern.h"

typedef struct fw_judge_settings {
    double max_increase; /* percent */
    double min_share;    /* percent; -1 if not given */
    fw_pattern *budgets; /* each with its limit as text */
    fw_pattern *ignore;
    bool by_state; /* each state of a function is judged on its own */
    unsigned
        rivals; /* other comparisons that this one was picked from, which share its false alarms */
} fw_judge_settings;

/* 0.01 for 1%, which is the default. */
static inline double fw_least_judged_share(const fw_judge_settings *settings)
{
    return settings->min_share < 0 ? 0.01 : settings->min_share / 100;
}
