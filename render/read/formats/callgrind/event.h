/* What the events of Valgrind, Xdebug and the tools that imitate them measure. */
#pragma once

#include "model/profile.h"

/*
 * The column for an event, added if need be; FW_NO_METRIC if its name is in use for another unit.
 * Its costs are to be multiplied by `scale`. `description` may be NULL.
 */
int fw_callgrind_event_column(fw_profile *profile, const char *event, const char *description,
                              bool is_xdebug, double *scale);
