#include "transform/threads.h"

void fw_name_threads(fw_edit *edit)
{
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame frame = edit->frames[id];
        if (frame.kind == FW_KIND_THREAD) {
            frame.name = *frame.thread ? frame.thread : "[unnamed thread]";
            fw_edit_replace(edit, id, frame);
        }
    }
}

/* A chart still has a lane for each thread, so a thread whose name is taken out gets a number. */
static void number_hidden_tracks(fw_edit *edit, fw_threads mode)
{
    g_autoptr(GHashTable) hidden = g_hash_table_new(g_str_hash, g_str_equal);
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        if (edit->frames[id].kind == FW_KIND_THREAD && edit->hidden[id]) {
            g_hash_table_add(hidden, (gpointer)edit->frames[id].name);
            g_hash_table_add(hidden, (gpointer)edit->frames[id].thread);
        }
    }
    for (unsigned i = 0; i < edit->profile->tracks->len; i++) {
        const char *name = edit->track_names[i];
        if (*name && (mode == FW_THREADS_MERGE || g_hash_table_contains(hidden, name))) {
            g_autofree char *number = g_strdup_printf("thread %u", i + 1);
            fw_edit_rename_track(edit, i, number);
        }
    }
}

void fw_merge_threads(fw_edit *edit, fw_threads mode)
{
    number_hidden_tracks(edit, mode);
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame frame = edit->frames[id];
        if (frame.kind != FW_KIND_THREAD)
            continue;
        if (mode == FW_THREADS_MERGE || (mode == FW_THREADS_DEFAULT && frame.is_implied))
            fw_edit_hide(edit, id);
        frame.is_implied = false;
        fw_edit_replace(edit, id, frame);
    }
}
