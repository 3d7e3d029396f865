/* palette.map, which keeps each function's colour from one graph to the next. */
#pragma once

#include "classic/name.h"

typedef struct fw_palette_map fw_palette_map;

/* Reads the working folder's, if there is one. Borrows `settings`. */
fw_palette_map *fw_palette_map_new(fw_pool *pool, const fw_select_settings *settings,
                                   fw_error **error);

/* The colour that the file has for `name`; or else `rgb`, which it then gains. */
uint32_t fw_palette_map_settle(fw_palette_map *map, const fw_classic_name *name, uint32_t rgb);

/* Writes the file, with every line that it had, if it has gained any. */
bool fw_palette_map_save(fw_palette_map *map, fw_error **error);
