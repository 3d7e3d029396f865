#include "read/formats/callgrind/functions.h"

fw_callgrind_functions fw_callgrind_functions_empty(fw_pool *pool)
{
    return (fw_callgrind_functions){fw_pool_array(pool, sizeof(fw_callgrind_function)),
                                    fw_index_new(pool)};
}

uint32_t fw_callgrind_functions_add(fw_callgrind_functions *functions, fw_call_graph *graph,
                                    fw_callgrind_key key)
{
    /* The index cannot hold 0, so it counts from 1. */
    uint32_t hash = (uint32_t)XXH3_64bits(&key, sizeof key);
    fw_probe probe = fw_index_probe(functions->by_key, hash);
    for (uint32_t id; (id = fw_probe_next(&probe));)
        if (memcmp(&key, &fw_callgrind_functions_get(functions, id - 1)->key, sizeof key) == 0)
            return id - 1;

    g_array_append_vals(functions->list, &(fw_callgrind_function){.key = key}, 1);
    fw_index_insert(functions->by_key, hash, functions->list->len);
    return fw_call_graph_add(graph);
}
