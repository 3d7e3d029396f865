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
/* The same for one list. */
exit_status input_folders_expand_list(char ***paths, const arguments *given);

/* Appends the path of each profile and each folder in `folder`, and warns of its other files. */
exit_status input_folder_list_builds(const char *folder, const arguments *given, GPtrArray *paths);

/* A folder in a private format, which is neither a profile nor a folder of them. */
bool input_is_instruments_trace(const char *path);
