/*
 * A hash index for the hot path. It holds only hashes and nonzero ids; its owner keeps the keys,
 * and compares them:
 *
 *     fw_probe probe = fw_index_probe(&index, hash);
 *     for (uint32_t id; (id = fw_probe_next(&probe));)
 *         if (equal(keys[id], key))
 *             return id;
 *     fw_index_insert(&index, hash, new_id);
 */
#pragma once

#include "base/pool.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct fw_slot {
    uint32_t hash;
    uint32_t id; /* 0 if the slot is free */
} fw_slot;

typedef struct fw_index {
    fw_slot *slots;
    size_t mask; /* the number of slots, a power of two, less one */
    size_t count;
} fw_index;

typedef struct fw_probe {
    const fw_index *index;
    uint32_t hash;
    size_t at;
} fw_probe;

/*
 * Zeroed memory for a table that is read before it is written. From calloc, each of its pages would
 * fault twice.
 */
void *fw_new_slots(size_t size);

/* An index that goes with `pool`. The next three are for one that is a member of a struct. */
fw_index *fw_index_new(fw_pool *pool);
void fw_index_init(fw_index *index);
void fw_index_copy(fw_index *index, const fw_index *from); /* in place of init */
void fw_index_clear(fw_index *index);
void fw_index_insert(fw_index *index, uint32_t hash, uint32_t id);

static inline uint32_t fw_hash_text(const char *text)
{
    return (uint32_t)XXH3_64bits(text, strlen(text));
}

static inline uint32_t fw_hash_pair(uint32_t a, uint32_t b)
{
    uint64_t mixed = ((uint64_t)a << 32 | b) * 0x9E3779B97F4A7C15U;
    return (uint32_t)((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15U >> 32);
}

static inline fw_probe fw_index_probe(const fw_index *index, uint32_t hash)
{
    return (fw_probe){index, hash, hash};
}

/* The next id that was inserted with this hash, or 0. */
static inline uint32_t fw_probe_next(fw_probe *probe)
{
    for (;;) {
        fw_slot slot = probe->index->slots[probe->at++ & probe->index->mask];
        if (slot.hash == probe->hash || slot.id == 0)
            return slot.id;
    }
}
