/* The two sides of a comparison, as the command line gives them. */
#pragma once

#include "arguments.h"

/*
 * Settles which files are before and after: two in a row, or runs from --before and --after. A lone
 * file stays an ordinary input, since it may hold both sides or need only meet budgets.
 */
exit_status sides_settle(arguments *given);

/* Reads each of `paths`, which ends in NULL, into a profile of its own. */
GPtrArray *sides_read_runs(char *const *paths, const fw_options *options, exit_status *status);

/* The same, but all are added together into one run. */
GPtrArray *sides_read_sum(char *const *paths, const fw_options *options, exit_status *status);

/* The diff of two lists of profiles, or NULL after a complaint. */
fw_profile *sides_diff(const GPtrArray *before, const GPtrArray *after, const fw_options *options,
                       exit_status *status);
