/* Reading the files that the command line names. */
#pragma once

#include "messages.h"

/* Adds each of `paths`, up to a NULL, to `profile`. "-" is standard input. */
exit_status inputs_read(fw_profile *profile, char *const *paths, const fw_options *options);

/* An empty list, which owns the profiles that it is given. */
GPtrArray *inputs_new_runs(void);

/* Appends the file's profile to `runs` or, for an archive, each of its profiles. */
exit_status inputs_read_runs(GPtrArray *runs, const char *path, const fw_options *options);
