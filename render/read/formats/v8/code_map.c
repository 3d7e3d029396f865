#include "read/formats/v8/code_map.h"

typedef struct range {
    uint64_t start, end;
    fw_v8_code *code;
} range;

struct fw_v8_code_map {
    GTree *ranges; /* each is its own key. None is empty, and no two overlap */
};

/* Ranges that overlap count as equal, so a lookup finds one that overlaps its key. */
static int compare_ranges(gconstpointer first, gconstpointer second, gpointer unused G_GNUC_UNUSED)
{
    const range *a = first;
    const range *b = second;
    return (a->start >= b->end) - (a->end <= b->start);
}

static void free_range(gpointer data)
{
    range *old = data;
    fw_v8_code_unref(old->code);
    g_free(old);
}

fw_v8_code_map *fw_v8_code_map_new(fw_pool *pool)
{
    GTree *ranges = g_tree_new_full(compare_ranges, NULL, NULL, free_range);
    return FW_POOL_NEW(pool, fw_v8_code_map,
                       fw_pool_keep(pool, ranges, (GDestroyNotify)g_tree_unref));
}

static range *find_overlap(const fw_v8_code_map *map, uint64_t start, uint64_t end)
{
    return start < end ? g_tree_lookup(map->ranges, &(range){.start = start, .end = end}) : NULL;
}

/* The addresses must be free. */
static void insert(fw_v8_code_map *map, uint64_t start, uint64_t end, fw_v8_code *code)
{
    if (start >= end)
        return;
    range *added = g_new(range, 1);
    *added = (range){start, end, fw_v8_code_ref(code)};
    g_tree_insert(map->ranges, added, added);
}

void fw_v8_code_map_replace(fw_v8_code_map *map, uint64_t start, uint64_t end, fw_v8_code *code)
{
    for (range *old; (old = find_overlap(map, start, end));)
        g_tree_remove(map->ranges, old);
    insert(map, start, end, code);
}

void fw_v8_code_map_overlay(fw_v8_code_map *map, uint64_t start, uint64_t end, fw_v8_code *code)
{
    for (range *old; (old = find_overlap(map, start, end));) {
        g_tree_steal(map->ranges, old);
        insert(map, old->start, start, old->code);
        insert(map, end, old->end, old->code);
        free_range(old);
    }
    insert(map, start, end, code);
}

static range *find_start(const fw_v8_code_map *map, uint64_t start)
{
    range *found = find_overlap(map, start, start + 1);
    return found && found->start == start ? found : NULL;
}

void fw_v8_code_map_move(fw_v8_code_map *map, uint64_t from, uint64_t to)
{
    range *old = find_start(map, from);
    if (!old)
        return;
    g_tree_steal(map->ranges, old);
    fw_v8_code_map_replace(map, to, to + (old->end - old->start), old->code);
    free_range(old);
}

void fw_v8_code_map_delete(fw_v8_code_map *map, uint64_t start)
{
    range *old = find_start(map, start);
    if (old)
        g_tree_remove(map->ranges, old);
}

fw_v8_code *fw_v8_code_map_find(const fw_v8_code_map *map, uint64_t address)
{
    range *found = find_overlap(map, address, address + 1);
    return found ? found->code : NULL;
}
