#include "transform/matching.h"

#include "transform/places.h"
#include "transform/stable_names.h"
#include "transform/threads.h"

enum {
    INNER = 1 << FW_SIDES /* it has a caller somewhere */
};

/* For each frame, on which sides it has weight, and the flag above. */
static uint8_t *find_presence(const fw_edit *edit)
{
    const fw_tree *tree = &edit->profile->tree;
    const double *before = tree->self[edit->other_side];
    const double *after = tree->self[edit->column];
    g_autofree uint8_t *nodes = g_new0(uint8_t, tree->count);
    uint8_t *frames = g_new0(uint8_t, edit->frame_count);
    for (fw_node_id id = tree->count - 1; id > FW_ROOT; id--) {
        fw_node node = tree->nodes[id];
        nodes[id] |= (before[id] != 0 ? FW_IN_BEFORE : 0) | (after[id] != 0 ? FW_IN_AFTER : 0);
        nodes[node.parent] |= nodes[id];
        frames[node.frame] |= nodes[id] | (node.parent != FW_ROOT ? INNER : 0);
    }
    return frames;
}

static bool is_shown_thread(const fw_frame *frame, fw_threads mode)
{
    return frame->kind == FW_KIND_THREAD && (mode != FW_THREADS_DEFAULT || !frame->is_implied);
}

/* Folding has made a thread's name an ordinary frame, if an outermost one. */
static void adopt_folded_threads(fw_edit *edit, const uint8_t *presence, fw_threads mode)
{
    g_autoptr(GHashTable) threads = g_hash_table_new(g_str_hash, g_str_equal);
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        if (is_shown_thread(&edit->frames[id], mode))
            g_hash_table_insert(threads, (gpointer)edit->frames[id].name, &edit->frames[id]);
    for (fw_frame_id id = 1; g_hash_table_size(threads) > 0 && id < edit->frame_count; id++) {
        const fw_frame *thread = g_hash_table_lookup(threads, edit->frames[id].name);
        if (thread && !(presence[id] & INNER) && edit->frames[id].kind != FW_KIND_THREAD)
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
            if (!is_shown_thread(&edit->frames[id], mode) || !(presence[id] & 1 << side))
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
        else if (are_lone && is_shown_thread(&frame, mode))
            frame.name = frame.thread = names[FW_AFTER];
        fw_edit_replace(edit, id, frame);
    }
}

void fw_match_sides(fw_edit *edit, const fw_options *options)
{
    g_autofree uint8_t *presence = find_presence(edit);
    if (options->threads != FW_THREADS_ID)
        fw_name_threads(edit);
    if (!options->raw_names)
        fw_stabilize_names(edit);
    adopt_folded_threads(edit, presence, options->threads);
    match_threads(edit, presence, options->threads);
    fw_match_places(edit, presence);
}
