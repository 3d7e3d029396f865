/*
 * A generated script with its map: whether they are those of a profile, and what its functions were
 * called. Nothing ties either to a build, and a stale one gives plausible lies.
 */
#pragma once

#include "model/frame.h"
#include "read/maps/map.h"

typedef struct fw_script {
    const fw_map *map;
    GString *text; /* one byte for each unit of UTF-16; NULL if only the map is at hand */
    GArray *lines; /* size_t: where each starts, and then where the last ends */
} fw_script;

/* `text` has no data if there is no script. */
fw_script fw_script_new(fw_pool *pool, const fw_map *map, fw_slice text);

/* `functions` are fw_frame: those of the profile that are in this script, but for its top level. */
bool fw_script_fits(const fw_script *script, const GArray *functions);

/* The name that a function has in its source; NULL if that is the one it has. */
const char *fw_script_true_name(const fw_script *script, const fw_frame *function);
