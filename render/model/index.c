#include "model/index.h"

#include <glib.h>
#include <string.h>

void *fw_new_slots(size_t size)
{
    return memset(g_malloc(size), 0, size);
}

static fw_index with_slots(size_t count)
{
    return (fw_index){.slots = fw_new_slots(count * sizeof(fw_slot)), .mask = count - 1};
}

void fw_index_init(fw_index *index)
{
    *index = with_slots(256);
}

fw_index *fw_index_new(fw_pool *pool)
{
    fw_index *index = FW_POOL_ZEROS(pool, fw_index, 1);
    fw_index_init(index);
    return fw_pool_keep(pool, index, (GDestroyNotify)fw_index_clear);
}

void fw_index_copy(fw_index *index, const fw_index *from)
{
    *index = *from;
    index->slots = g_memdup2(from->slots, (from->mask + 1) * sizeof(fw_slot));
}

void fw_index_clear(fw_index *index)
{
    g_clear_pointer(&index->slots, g_free);
}

static void place(fw_index *index, fw_slot slot)
{
    size_t at = slot.hash & index->mask;
    while (index->slots[at].id != 0)
        at = (at + 1) & index->mask;
    index->slots[at] = slot;
    index->count++;
}

static void grow(fw_index *index)
{
    fw_index old = *index;
    *index = with_slots(2 * (old.mask + 1));
    for (size_t i = 0; i <= old.mask; i++)
        if (old.slots[i].id != 0)
            place(index, old.slots[i]);
    fw_index_clear(&old);
}

void fw_index_insert(fw_index *index, uint32_t hash, uint32_t id)
{
    /* At most half full, so that probes are short and always end. */
    if (2 * index->count > index->mask)
        grow(index);
    place(index, (fw_slot){hash, id});
}
