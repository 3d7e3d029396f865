#include "base/pool.h"

typedef struct item {
    void *data;
    GDestroyNotify release;
    struct item *older;
} item;

struct fw_pool {
    item *newest;
};

fw_pool *fw_pool_new(void)
{
    return g_new0(fw_pool, 1);
}

void fw_pool_free(fw_pool *pool)
{
    while (pool && pool->newest) {
        g_autofree item *last = pool->newest;
        pool->newest = last->older;
        last->release(last->data);
    }
    g_free(pool);
}

void *fw_pool_keep(fw_pool *pool, void *data, GDestroyNotify release)
{
    if (data)
        pool->newest = g_memdup2(&(item){data, release, pool->newest}, sizeof(item));
    return data;
}

void *fw_pool_take(fw_pool *pool, void *data)
{
    return fw_pool_keep(pool, data, g_free);
}

GArray *fw_pool_array(fw_pool *pool, size_t item_size)
{
    return fw_pool_keep(pool, g_array_new(FALSE, TRUE, (guint)item_size),
                        (GDestroyNotify)g_array_unref);
}

GPtrArray *fw_pool_list(fw_pool *pool, GDestroyNotify release)
{
    return fw_pool_keep(pool, g_ptr_array_new_with_free_func(release),
                        (GDestroyNotify)g_ptr_array_unref);
}

static void free_string(void *string)
{
    g_string_free(string, TRUE);
}

GString *fw_pool_string(fw_pool *pool)
{
    return fw_pool_keep(pool, g_string_new(NULL), free_string);
}

GStringChunk *fw_pool_texts(fw_pool *pool)
{
    return fw_pool_keep(pool, g_string_chunk_new(16 << 10), (GDestroyNotify)g_string_chunk_free);
}

GHashTable *fw_pool_table_by_number(fw_pool *pool, GDestroyNotify release)
{
    return fw_pool_keep(pool, g_hash_table_new_full(NULL, NULL, NULL, release),
                        (GDestroyNotify)g_hash_table_unref);
}

GHashTable *fw_pool_table_by_text(fw_pool *pool, GDestroyNotify release)
{
    return fw_pool_keep(pool, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release),
                        (GDestroyNotify)g_hash_table_unref);
}
