/* The words for a judgement, which the caller frees. A reason goes on from the name of what it is
 * about. */
#pragma once

#include "judge/budget.h"
#include "judge/power.h"

/* One side's comparable weight; under --normalize, as a share of `whole`. */
fw_figure fw_format_side(const fw_selection *selection, fw_side side, double weight, double whole);

/* The same for a side of what was judged. */
fw_figure fw_format_weight(const fw_judgement *judgement, fw_growth growth, fw_side side);

/* "grew from 1,000 to 2,000 samples (+100%), past the limit of 10%" */
char *fw_describe_ruling(const fw_judgement *judgement, fw_ruling ruling, bool is_self);

/* "takes 250 ms (12.50%), over its budget of 200 ms" */
char *fw_describe_budget(const fw_metric *metric, const fw_budget *budget);

/* "could hide 14% of the total in parse; about 6 runs a side, with 7,000 samples, should tell" */
char *fw_describe_power(const fw_judgement *judgement, const fw_power *power);

/* A sentence on what --ignore left out; NULL if nothing. */
char *fw_describe_ignored(const fw_judgement *judgement);

/* Sentences on what was tested, and what noise was judged from. */
char *fw_describe_method(const fw_judgement *judgement);

/* "limit", "functions", "samples" or "runs", which is static. */
const char *fw_method_name(fw_method method);
