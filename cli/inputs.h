/* Reading the files that the command line names. */
#pragma once

#include "messages.h"

/* Adds each of `paths`, up to a NULL, to `profile`. "-" is standard input. */
exit_status inputs_read(fw_profile *profile, char *const *paths, const fw_options *options);
