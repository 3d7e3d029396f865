/*
 * Memory that goes with its parent. What is made in a pool is never freed by itself: the pool frees
 * it all, the newest first. So a struct of pooled parts needs no destructor.
 */
#pragma once

#include <glib.h>

typedef struct fw_pool fw_pool;

fw_pool *fw_pool_new(void);
void fw_pool_free(fw_pool *pool);

/* Both return `data`, which may be NULL. The second releases it with g_free(). */
void *fw_pool_keep(fw_pool *pool, void *data, GDestroyNotify release);
void *fw_pool_take(fw_pool *pool, void *data);

/* A struct with these members, and an array of zeros. */
#define FW_POOL_NEW(pool, type, ...)                                                               \
    ((type *)fw_pool_take(pool, g_memdup2(&(type){__VA_ARGS__}, sizeof(type))))
#define FW_POOL_ZEROS(pool, type, count) ((type *)fw_pool_take(pool, g_new0(type, count)))

/* GLib's containers, empty. An array grows with zeros, and each `release` may be NULL. */
GArray *fw_pool_array(fw_pool *pool, size_t item_size);
GPtrArray *fw_pool_list(fw_pool *pool, GDestroyNotify release);
GString *fw_pool_string(fw_pool *pool);
GStringChunk *fw_pool_texts(fw_pool *pool);
/* Keyed by a number in a pointer; or by a string, which the table frees. */
GHashTable *fw_pool_table_by_number(fw_pool *pool, GDestroyNotify release);
GHashTable *fw_pool_table_by_text(fw_pool *pool, GDestroyNotify release);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_pool, fw_pool_free)
