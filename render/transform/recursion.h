#pragma once

#include "model/profile.h"

/*
 * A profile in which no stack holds a function twice: a call to one that is already on the stack
 * goes back to it, so m;a;b;a;b;c becomes m;a;b;c. `keys` are from fw_function_keys(). NULL if
 * there is no recursion.
 */
fw_profile *fw_fold_recursion(const fw_profile *profile, const fw_frame_id *keys);
