/* Looks on the disk, and never on a network, for a script and its map. */
#pragma once

#include "read/maps/script.h"
#include "read/sources/log.h"

typedef struct fw_found_script {
    fw_script script;    /* its map is NULL if none was found that fits */
    const char *map_url; /* relative to the script; "" if the script holds the map */
} fw_found_script;

/*
 * `path` is as the profile has it, and `profile_path` may be NULL. `functions` are as for
 * fw_script_fits(). A map that is found but cannot be used is a warning.
 */
fw_found_script fw_find_script(fw_pool *pool, fw_log *log, const char *path,
                               const char *profile_path, const GArray *functions);
