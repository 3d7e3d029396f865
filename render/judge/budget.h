/* --budget: a ceiling on the stacks that hold a match. Of a diff, the after side is measured. */
#pragma once

#include "base/quantity.h"
#include "transform/selection.h"

typedef struct fw_budget {
    fw_quantity given;
    double limit; /* in the metric's unit */
    double spent;
    double whole;
    bool has_match; /* on either side */
    bool is_exceeded;
} fw_budget;

/* An fw_budget for each pattern. Fails on a limit in the wrong unit; warns if nothing matches. */
GArray *fw_weigh_budgets(const fw_selection *selection, const fw_pattern *patterns,
                         fw_error **error);
