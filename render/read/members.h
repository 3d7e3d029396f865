/* An archive as several inputs: each profile in it is read, and its other files are named. */
#pragma once

#include "read/input.h"

/* Adds the profiles of the archive, and of those inside it, to `profile`: all, or else none. */
void fw_members_read(fw_profile *profile, fw_input *archive);

/* Puts each into the empty `runs` as a profile of its own. A failure may leave some there. */
void fw_members_read_apart(GPtrArray *runs, fw_input *archive);
