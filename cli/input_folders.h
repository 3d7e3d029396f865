/* A folder as an input: it stands for the profiles in it. */
#pragma once

#include "arguments.h"

/* A folder, but not the kind that perf writes for one recording. */
bool input_folder_is_at(const char *path);

/*
 * Replaces each such folder among the sides and the inputs with its profiles, in order of name. Its
 * other files are named in a warning, unless they are hidden. Fails if a folder holds no profile.
 */
exit_status input_folders_expand(arguments *given);
