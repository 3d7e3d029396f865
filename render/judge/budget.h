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

/* Fails if the limit is in another unit than the metric, and warns if nothing matches. */
bool fw_budget_weigh(fw_budget *budget, const fw_selection *selection, const fw_pattern *pattern,
                     fw_error **error);
