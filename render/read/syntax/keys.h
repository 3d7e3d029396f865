/*
 * Numbers the distinct texts of an input, from 1. A key is a text within a scope, which is 0 or
 * another key: a thread's id within its process, or a detail within its event's name.
 */
#pragma once

#include "base/slice.h"
#include "model/index.h"

typedef struct fw_key {
    fw_slice text; /* as it was in the input */
    uint32_t scope;
} fw_key;

typedef struct fw_keys {
    GArray *keys; /* fw_key, after an empty one that stands for scope 0 */
    GStringChunk *texts;
    fw_index *index;
} fw_keys;

fw_keys *fw_keys_new(fw_pool *pool);

/* The number of the key, which is added if it is new. */
uint32_t fw_keys_add(fw_keys *keys, uint32_t scope, fw_slice text);

/* One more than the highest number. */
static inline uint32_t fw_keys_end(const fw_keys *keys)
{
    return keys->keys->len;
}

static inline fw_key fw_keys_get(const fw_keys *keys, uint32_t number)
{
    return g_array_index(keys->keys, fw_key, number);
}
