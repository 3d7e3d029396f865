/* A libFuzzer target: a source map and, after a NUL, its script. */
#include "read/maps/script.h"

#include <stdlib.h>

enum {
    MOST_POSITIONS = 64
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void look_up(const fw_script *script, GArray *functions, const fw_segment *segment)
{
    const fw_segment *found = fw_map_find(script->map, segment->line, segment->column);
    if (found->column != segment->column || found->source >= (int32_t)script->map->sources->len)
        abort();
    const char *const names[] = {"o", "get größe", "(anonymous)"};
    fw_frame function = {names[(size_t)segment->original_column % G_N_ELEMENTS(names)],
                         .line = segment->line + 1, .column = segment->column + 1};
    g_array_set_size(functions, 0);
    g_array_append_val(functions, function);
    fw_script_fits(script, functions);
    fw_script_true_name(script, &function);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_slice all = {(const char *)data, size};
    const char *end = memchr(data, 0, size);
    const fw_map *map = fw_map_parse(pool, end ? fw_slice_between(all.data, end) : all);
    if (!map)
        return 0;
    fw_script script = fw_script_new(
        pool, map, end ? fw_slice_between(end + 1, fw_slice_end(all)) : (fw_slice){0});
    GArray *functions = fw_pool_array(pool, sizeof(fw_frame));
    for (unsigned i = 0; i < MIN(map->segments->len, MOST_POSITIONS); i++)
        look_up(&script, functions, &g_array_index(map->segments, fw_segment, i));
    return 0;
}
