/* `--config FILE`: a JSON object whose keys are long option names. */
#pragma once

#include "settings.h"

/* Appends the file's settings to `settings`, an array's items one by one. */
exit_status config_read(const char *path, GArray *settings);
