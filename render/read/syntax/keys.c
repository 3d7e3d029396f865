#include "read/syntax/keys.h"

fw_keys *fw_keys_new(fw_pool *pool)
{
    GArray *keys = fw_pool_array(pool, sizeof(fw_key));
    g_array_append_vals(keys, &(fw_key){fw_slice_of(""), 0}, 1);
    return FW_POOL_NEW(pool, fw_keys, keys, fw_pool_texts(pool), fw_index_new(pool));
}

uint32_t fw_keys_add(fw_keys *keys, uint32_t scope, fw_slice text)
{
    uint32_t hash = (uint32_t)XXH3_64bits_withSeed(text.data, text.size, scope);
    fw_probe probe = fw_index_probe(keys->index, hash);
    for (uint32_t number; (number = fw_probe_next(&probe));) {
        fw_key known = fw_keys_get(keys, number);
        if (known.scope == scope && fw_slice_equal(known.text, text))
            return number;
    }

    uint32_t number = fw_keys_end(keys);
    text.data = g_string_chunk_insert_len(keys->texts, text.data, (gssize)text.size);
    g_array_append_vals(keys->keys, &(fw_key){text, scope}, 1);
    fw_index_insert(keys->index, hash, number);
    return number;
}
