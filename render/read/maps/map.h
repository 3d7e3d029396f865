/* A source map (ECMA-426). Lines and columns count from 0, and columns in units of UTF-16. */
#pragma once

#include "base/pool.h"
#include "base/slice.h"

#include <stdint.h>

typedef struct fw_map_source {
    const char *url; /* with the map's sourceRoot; NULL if it is unknown */
    bool is_ignored; /* it is a third party's */
} fw_map_source;

/* From this position in the script to the next segment's. */
typedef struct fw_segment {
    int32_t line, column;
    int32_t source, name; /* positions in the map's lists, or -1 */
    int32_t original_line, original_column;
} fw_segment;

typedef struct fw_map {
    GArray *segments; /* fw_segment, in the order of the script */
    GArray *sources;  /* fw_map_source */
    GPtrArray *names;
} fw_map;

/* NULL if `text` is no valid map. */
fw_map *fw_map_parse(fw_pool *pool, fw_slice text);

/* The last segment of that line that does not start after `column`; or NULL. */
const fw_segment *fw_map_find(const fw_map *map, int line, int column);

/* The one before `segment` on its line; or NULL. */
static inline const fw_segment *fw_map_previous(const fw_map *map, const fw_segment *segment)
{
    bool has_one =
        segment != (const fw_segment *)map->segments->data && segment[-1].line == segment->line;
    return has_one ? segment - 1 : NULL;
}
