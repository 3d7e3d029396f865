/* The two sides of a comparison, as the command line gives them. */
#pragma once

#include "arguments.h"

/*
 * Settles which files are before and after, with folders replaced by their files. Both sides then
 * have files, or neither. What has nothing to be compared with stays an ordinary input, since it
 * may hold both sides or need only meet budgets.
 */
exit_status sides_settle(arguments *given);

/*
 * Reads the sides that were settled, and returns their diff, or NULL after a complaint. With the
 * diff, `after` gets the profiles of the later side, unless it is NULL.
 */
fw_profile *sides_read_diff(const arguments *given, GPtrArray **after, exit_status *status);
