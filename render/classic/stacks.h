/* The two changes of stacks that no ordinary option makes. Each is NULL if it changes nothing. */
#pragma once

#include "model/profile.h"

/* Makes a waker of each frame after a stack's first "--". */
fw_profile *fw_mark_wakers(const fw_profile *profile);

/* In a stack with several frames of these `names`, cuts from the first up to the last. */
fw_profile *fw_keep_deepest(const fw_profile *profile, const char *const *names);
