/* The stacks of a diff that are not judged: those that wait for work, and those of --ignore. */
#pragma once

#include "transform/selection.h"

typedef struct fw_left_out {
    bool *nodes; /* a flag for each node of the tree; NULL if every stack is judged */
    bool has_idle, has_ignored;
} fw_left_out;

/* Warns of a pattern that matches nothing. The caller frees `nodes`, even after a failure. */
bool fw_leave_out(fw_left_out *left_out, const fw_selection *selection, const fw_pattern *patterns,
                  fw_error **error);

/* Whether the metric measures time, and so follows the speed of the machine. */
bool fw_is_timed(const fw_metric *metric);
