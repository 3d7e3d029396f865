/* A folder as an input: it stands for the profiles in it. */
#pragma once

#include "messages.h"

/* A folder, but not the kind that perf writes for one recording. */
bool input_folder_is_at(const char *path);

/*
 * Replaces each such folder among `paths` with its profiles, by name. Its other files are skipped
 * and named, as those of an archive are. Fails if a folder holds no profile.
 */
exit_status input_folders_expand(char ***paths, const fw_options *options);
