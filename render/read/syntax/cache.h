/*
 * Remembers what a piece of raw input stands for, so that parsing, repair and demangling run once
 * per distinct frame and not once per sample. It forgets everything when it gets large.
 *
 * It keeps a 96-bit fingerprint in place of the text, which makes a lookup one memory access. The
 * chance that two of a million texts share one is below 1e-17.
 */
#pragma once

#include "base/slice.h"
#include "model/index.h"

typedef struct fw_fingerprint {
    uint64_t low;
    uint32_t high;
} fw_fingerprint;

typedef struct fw_cache_slot {
    uint64_t low;
    uint32_t high;
    uint32_t value; /* 0 if the slot is free */
} fw_cache_slot;

typedef struct fw_cache {
    fw_cache_slot *slots;
    size_t mask;
    size_t count;
} fw_cache;

/* Texts with different seeds are different texts; chain two by seeding with the first's `low`. */
static inline fw_fingerprint fw_fingerprint_of(fw_slice text, uint64_t seed)
{
    XXH128_hash_t hash = XXH3_128bits_withSeed(text.data, text.size, seed);
    return (fw_fingerprint){hash.low64, (uint32_t)hash.high64};
}

fw_cache *fw_cache_new(fw_pool *pool);

/* Starts to fetch what fw_cache_find() will need, for callers that have other work to do first. */
static inline void fw_cache_prefetch(const fw_cache *cache, fw_fingerprint fingerprint)
{
    __builtin_prefetch(&cache->slots[fingerprint.low & cache->mask]);
}

/* 0 if it is not known. */
static inline uint32_t fw_cache_find(const fw_cache *cache, fw_fingerprint fingerprint)
{
    for (size_t at = fingerprint.low;; at++) {
        const fw_cache_slot *slot = &cache->slots[at & cache->mask];
        if ((slot->low == fingerprint.low && slot->high == fingerprint.high) || slot->value == 0)
            return slot->value;
    }
}

/* A value of 0 is not kept. */
void fw_cache_add(fw_cache *cache, fw_fingerprint fingerprint, uint32_t value);
