/* What a change may do before it fails. */
#pragma once

#include "base/pattern.h"

typedef struct fw_judge_settings {
    double max_increase; /* percent */
    double min_share;    /* percent; -1 if not given */
    fw_pattern *budgets; /* each with its limit as text */
    fw_pattern *ignore;
    bool by_state; /* each state of a function is judged on its own */
} fw_judge_settings;
