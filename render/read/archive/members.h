/* An archive as several inputs: each profile in it is read, and its other files are named. */
#pragma once

#include "read/input.h"

/* Adds the profiles of the archive, and of those inside it, to `profile`: all, or else none. */
void fw_members_read(fw_profile *profile, fw_input *archive);
