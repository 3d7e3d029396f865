#include "transform/matching.h"

#include "transform/minified.h"
#include "transform/places.h"
#include "transform/stable_names.h"
#include "transform/threads.h"

/* "shop tid=18573" and "tid=7" are how a thread with its id is written to a folded file. */
static void adopt_numbered_threads(fw_edit *edit, const uint8_t *presence)
{
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame frame = edit->frames[id];
        if (presence[id] & FW_IS_CALLED || frame.kind == FW_KIND_THREAD)
            continue;
        fw_slice name = fw_slice_of(frame.name);
        fw_slice number = fw_slice_last_word(&name);
        if (!fw_slice_strip_prefix(&number, "tid=") || !fw_slice_is_digits(number))
            continue;
        name = fw_slice_trim(name);
        frame.kind = FW_KIND_THREAD;
        frame.thread = g_string_chunk_insert_len(edit->texts, name.data, (gssize)name.size);
        fw_edit_replace(edit, id, frame);
    }
}

/* Folding has made a thread's name an ordinary frame, if an outermost one. */
static void adopt_folded_threads(fw_edit *edit, const uint8_t *presence, fw_threads mode)
{
    g_autoptr(GHashTable) threads = g_hash_table_new(g_str_hash, g_str_equal);
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        if (fw_is_shown_thread(&edit->frames[id], mode))
            g_hash_table_insert(threads, (gpointer)edit->frames[id].name, &edit->frames[id]);
    for (fw_frame_id id = 1; g_hash_table_size(threads) > 0 && id < edit->frame_count; id++) {
        const fw_frame *thread = g_hash_table_lookup(threads, edit->frames[id].name);
        if (thread && !(presence[id] & FW_IS_CALLED) && edit->frames[id].kind != FW_KIND_THREAD)
            fw_edit_replace(edit, id, *thread);
    }
}

/* Threads that only one side shows would keep everything apart, and so would a renamed program. */
static void match_threads(fw_edit *edit, const uint8_t *presence, fw_threads mode)
{
    const char *names[FW_SIDES] = {NULL, NULL};
    bool are_lone = true;
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
            if (!fw_is_shown_thread(&edit->frames[id], mode) || !(presence[id] & 1 << side))
                continue;
            are_lone &= !names[side] || g_str_equal(names[side], edit->frames[id].name);
            names[side] = edit->frames[id].name;
        }
    }
    bool are_shared = names[FW_BEFORE] && names[FW_AFTER];
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame frame = edit->frames[id];
        if (frame.kind != FW_KIND_THREAD)
            continue;
        if (!are_shared)
            fw_edit_hide(edit, id);
        else if (are_lone && fw_is_shown_thread(&frame, mode))
            frame.name = frame.thread = names[FW_AFTER];
        fw_edit_replace(edit, id, frame);
    }
}

/* Returns whether only one side had states, which are then dropped. */
static bool level_states(fw_edit *edit, const uint8_t *presence)
{
    unsigned sides = 0;
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        sides |= edit->frames[id].state != FW_STATE_NONE ? presence[id] & FW_IN_BOTH : 0;
    bool is_lopsided = sides != 0 && sides != FW_IN_BOTH;
    for (fw_frame_id id = 1; is_lopsided && id < edit->frame_count; id++) {
        fw_frame frame = edit->frames[id];
        frame.state = FW_STATE_NONE;
        fw_edit_replace(edit, id, frame);
    }
    return is_lopsided;
}

bool fw_match_sides(fw_edit *edit, const fw_select_settings *settings, fw_error **error)
{
    g_autofree uint8_t *presence = fw_find_presence(edit, settings->threads);
    edit->former_names = FW_POOL_ZEROS(edit->pool, const char *, edit->frame_count);
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        edit->former_names[id] = edit->frames[id].name;

    adopt_numbered_threads(edit, presence);
    if (settings->threads != FW_THREADS_ID)
        fw_name_threads(edit);
    if (!settings->raw_names) {
        fw_match_minified(edit, presence);
        fw_stabilize_names(edit, presence);
    }
    adopt_folded_threads(edit, presence, settings->threads);
    match_threads(edit, presence, settings->threads);
    fw_match_places(edit, presence);
    return !level_states(edit, presence) || !settings->split_states ||
           fw_warn(&settings->messages,
                   "only one side has states, so --split-states changes nothing", error);
}
