#include "read/syntax/keys.h"

fw_keys fw_keys_empty(void)
{
    fw_keys keys = {
        .keys = g_array_new(FALSE, FALSE, sizeof(fw_key)),
        .texts = g_string_chunk_new(4096),
    };
    g_array_append_vals(keys.keys, &(fw_key){fw_slice_of(""), 0}, 1);
    fw_index_init(&keys.index);
    return keys;
}

void fw_keys_clear(fw_keys *keys)
{
    g_array_unref(keys->keys);
    g_string_chunk_free(keys->texts);
    fw_index_clear(&keys->index);
}

uint32_t fw_keys_add(fw_keys *keys, uint32_t scope, fw_slice text)
{
    uint32_t hash = (uint32_t)XXH3_64bits_withSeed(text.data, text.size, scope);
    fw_probe probe = fw_index_probe(&keys->index, hash);
    for (uint32_t number; (number = fw_probe_next(&probe));) {
        fw_key known = fw_keys_get(keys, number);
        if (known.scope == scope && fw_slice_equal(known.text, text))
            return number;
    }

    uint32_t number = fw_keys_end(keys);
    text.data = g_string_chunk_insert_len(keys->texts, text.data, (gssize)text.size);
    g_array_append_vals(keys->keys, &(fw_key){text, scope}, 1);
    fw_index_insert(&keys->index, hash, number);
    return number;
}
