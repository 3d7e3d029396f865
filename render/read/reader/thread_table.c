#include "read/reader/thread_table.h"

fw_thread_table fw_thread_table_new(fw_reader *reader, fw_unit clock)
{
    return (fw_thread_table){
        .reader = reader,
        .clock = clock,
        .cache = fw_cache_new(reader->pool),
        .threads = fw_pool_array(reader->pool, sizeof(fw_thread)),
        .tracks = fw_pool_table_by_text(reader->pool, NULL),
    };
}

static fw_track *track_for(fw_thread_table *thread_table, fw_slice name, fw_slice id)
{
    g_autofree char *thread = fw_reader_text(thread_table->reader, name);
    g_autofree char *number = fw_reader_text(thread_table->reader, id);
    g_autofree char *key =
        *number ? g_strconcat("#", number, NULL) : g_strconcat("=", thread, NULL);
    fw_track *track = g_hash_table_lookup(thread_table->tracks, key);
    if (!track && (track = fw_reader_track(thread_table->reader, thread, thread_table->clock)))
        g_hash_table_insert(thread_table->tracks, g_steal_pointer(&key), track);
    return track;
}

fw_thread fw_thread_table_find(fw_thread_table *thread_table, fw_slice name, fw_slice id)
{
    fw_fingerprint fingerprint = fw_fingerprint_of(name, fw_fingerprint_of(id, 0).low);
    uint32_t known = fw_cache_find(thread_table->cache, fingerprint);
    if (known)
        return g_array_index(thread_table->threads, fw_thread, known - 1);

    fw_thread thread = {fw_reader_thread(thread_table->reader, name, id),
                        track_for(thread_table, name, id)};
    g_array_append_val(thread_table->threads, thread);
    fw_cache_add(thread_table->cache, fingerprint, thread_table->threads->len);
    return thread;
}
