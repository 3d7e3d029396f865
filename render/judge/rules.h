/* When growth fails a check. */
#pragma once

#include "judge/ledger.h"

typedef struct fw_rules {
    const fw_ledger *ledger;
    double max_increase, min_share; /* 0.1 for 10% */
    bool judges_total;
    size_t functions; /* that are judged */
} fw_rules;

/* Borrows `ledger`. */
fw_rules fw_rules_of(const fw_ledger *ledger);

bool fw_is_past_limit(const fw_rules *rules, fw_growth growth);
/* Whether chance is unlikely to give `score` in any of the tests. True if noise is not known. */
bool fw_is_beyond_noise(const fw_rules *rules, double score);

/* Whether the stacks of `tally` are heavy enough to judge, and grew past the limit and noise. */
bool fw_tally_fails(const fw_rules *rules, const double *tally);
bool fw_function_fails(const fw_rules *rules, fw_frame_id id);
bool fw_total_fails(const fw_rules *rules);
