/* Reading the files that the command line names. */
#pragma once

#include "read_queue.h"

/* Adds each of `paths`, up to a NULL, to `profile`. "-" is standard input. */
exit_status inputs_read(fw_profile *profile, char *const *paths, const arguments *given);

/* An empty list, which owns the profiles that it is given. */
GPtrArray *inputs_new_runs(void);

/* Appends one profile to `runs`: the sum of all the files. */
exit_status inputs_read_sum(GPtrArray *runs, char *const *paths, const arguments *given);

/* A queue in which a file gives its profile or, if it is an archive, each of its profiles. */
read_queue *inputs_queue_runs(char *const *paths, const arguments *given);

/* Appends each profile of each file to `runs`. */
exit_status inputs_read_runs(GPtrArray *runs, char *const *paths, const arguments *given);
