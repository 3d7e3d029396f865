#include "read/roster.h"

fw_roster fw_roster_new(fw_reader *reader, fw_unit clock)
{
    return (fw_roster){
        .reader = reader,
        .clock = clock,
        .memo = fw_memo_empty(),
        .threads = g_array_new(FALSE, FALSE, sizeof(fw_thread)),
        .tracks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
}

void fw_roster_clear(fw_roster *roster)
{
    fw_memo_clear(&roster->memo);
    g_array_unref(roster->threads);
    g_hash_table_unref(roster->tracks);
}

static fw_track *track_for(fw_roster *roster, fw_slice name, fw_slice id)
{
    g_autofree char *thread = fw_reader_text(roster->reader, name);
    g_autofree char *number = fw_reader_text(roster->reader, id);
    g_autofree char *key =
        *number ? g_strconcat("#", number, NULL) : g_strconcat("=", thread, NULL);
    fw_track *track = g_hash_table_lookup(roster->tracks, key);
    if (!track && (track = fw_reader_track(roster->reader, thread, roster->clock)))
        g_hash_table_insert(roster->tracks, g_steal_pointer(&key), track);
    return track;
}

fw_thread fw_roster_find(fw_roster *roster, fw_slice name, fw_slice id)
{
    fw_print print = fw_print_of(name, fw_print_of(id, 0).low);
    uint32_t known = fw_memo_find(&roster->memo, print);
    if (known)
        return g_array_index(roster->threads, fw_thread, known - 1);

    fw_thread thread = {fw_reader_thread(roster->reader, name, id), track_for(roster, name, id)};
    g_array_append_val(roster->threads, thread);
    fw_memo_add(&roster->memo, print, roster->threads->len);
    return thread;
}
