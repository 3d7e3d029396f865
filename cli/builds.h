/* The builds of a history, as the command line gives them. */
#pragma once

#include "arguments.h"

/* The builds in a folder, in order of name, with numbers by their value. NULL after a complaint. */
char **builds_in_folder(const char *folder, const arguments *given, exit_status *status);

/* Adds each, which is a profile or a folder of runs. One that cannot be read is a gap. */
exit_status builds_read(fw_history *history, char *const *paths, const arguments *given);
