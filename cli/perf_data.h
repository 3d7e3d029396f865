/* perf.data, which only perf can read. The library starts no programs, so the command does. */
#pragma once

#include "messages.h"

/* Looks at the start of a file or a pipe, and consumes none of it. */
bool perf_data_comes_next(int fd);

/* The same for a path. False for a pipe or a device, which is not opened. */
bool perf_data_is_at(const char *path);

/* Runs `perf script` on it, without a shell. `name` is NULL for standard input. */
exit_status perf_data_read(fw_profile *profile, int fd, const char *name,
                           const fw_options *options);
