/* The frames that the viewer gets, with all that C has decided about each. */
#pragma once

#include "layout/scene.h"

#include <jansson.h>

typedef struct fw_frame_table {
    const fw_graph *graph;
    const fw_page_settings *page;
    GArray *ids;               /* fw_frame_id: the root's, then the rest in the order of siblings */
    uint32_t *positions;       /* per frame of the profile: where it is in `ids` */
    const GPtrArray *palettes; /* fw_palette, one for each metric; NULL for the graph's alone */
} fw_frame_table;

/* `is_wanted` has a flag per frame, or is NULL for all. */
fw_frame_table fw_frame_table_new(fw_pool *pool, const fw_graph *graph,
                                  const fw_page_settings *page, const bool *is_wanted);

/*
 * `functions` and `merged` give each frame the one that stands for its function, and the one that
 * it becomes when states merge. The latter may be NULL. Says whether the names need the whole font.
 */
json_t *fw_frame_table_to_json(const fw_frame_table *table, const fw_forms *forms,
                               const fw_frame_id *functions, const fw_frame_id *merged,
                               bool *needs_whole_font);
