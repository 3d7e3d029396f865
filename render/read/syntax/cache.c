#include "read/syntax/cache.h"

enum {
    FEWEST_SLOTS = 1 << 10,
    MOST_SLOTS = 1 << 21,
};

static fw_cache with_slots(size_t count)
{
    return (fw_cache){.slots = fw_new_slots(count * sizeof(fw_cache_slot)), .mask = count - 1};
}

static void free_cache(void *cache)
{
    g_free(((fw_cache *)cache)->slots);
    g_free(cache);
}

fw_cache *fw_cache_new(fw_pool *pool)
{
    fw_cache empty = with_slots(FEWEST_SLOTS);
    return fw_pool_keep(pool, g_memdup2(&empty, sizeof empty), free_cache);
}

static void place(fw_cache *cache, fw_cache_slot slot)
{
    size_t at = slot.low & cache->mask;
    while (cache->slots[at].value != 0)
        at = (at + 1) & cache->mask;
    cache->slots[at] = slot;
    cache->count++;
}

static void make_room(fw_cache *cache)
{
    fw_cache old = *cache;
    bool is_full = old.mask + 1 == MOST_SLOTS;
    *cache = with_slots(is_full ? FEWEST_SLOTS : 2 * (old.mask + 1));
    for (size_t i = 0; !is_full && i <= old.mask; i++)
        if (old.slots[i].value != 0)
            place(cache, old.slots[i]);
    g_free(old.slots);
}

void fw_cache_add(fw_cache *cache, fw_fingerprint fingerprint, uint32_t value)
{
    if (2 * cache->count > cache->mask)
        make_room(cache);
    if (value != 0)
        place(cache, (fw_cache_slot){fingerprint.low, fingerprint.high, value});
}
