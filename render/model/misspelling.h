/* What to tell a user whose pattern matched no function. */
#pragma once

#include "base/pattern.h"
#include "model/frame.h"

/*
 * "did you mean 'NAME'?" if the pattern is nearly the name of one of `count` frames, which start
 * with the root's. Otherwise a copy of `advice`. The caller frees it.
 */
char *fw_advise_on_pattern(const fw_pattern *pattern, const fw_frame *frames, size_t count,
                           const char *advice);
