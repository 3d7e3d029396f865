/* The file of --nameattr: on each line a function's name, then tabs between key=value pairs. */
#pragma once

#include "classic/name.h"
#include "layout/style.h"

/*
 * From the key of each name to its fw_extras, which `pool` owns. What is malformed or unsafe is
 * left out with a warning. The caller frees the table.
 */
GHashTable *fw_attributes_parse(const char *path, const char *text,
                                const fw_select_settings *settings, fw_pool *pool,
                                fw_error **error);
