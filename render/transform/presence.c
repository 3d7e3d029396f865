#include "transform/presence.h"

/* Keeping lines must not change what matches, so each is wherever its function is. */
static void join_lines(const fw_edit *edit, uint8_t *presence)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_frames lineless;
    fw_frames_init(pool, &lineless);
    fw_frame_id *ids = FW_POOL_ZEROS(pool, fw_frame_id, edit->frame_count);
    uint8_t *joined = FW_POOL_ZEROS(pool, uint8_t, edit->frame_count);
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        ids[id] = fw_frames_add(&lineless, fw_frame_without_line(edit->frames[id]));
        joined[ids[id]] |= presence[id];
    }
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        presence[id] = joined[ids[id]];
}

uint8_t *fw_find_presence(const fw_edit *edit, fw_threads mode)
{
    const fw_tree *tree = &edit->profile->tree;
    const double *before = tree->self[edit->other_side];
    const double *after = tree->self[edit->column];
    g_autofree bool *is_caller = g_new0(bool, edit->frame_count);
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        is_caller[id] =
            edit->frames[id].kind != FW_KIND_THREAD || fw_is_shown_thread(&edit->frames[id], mode);

    g_autofree uint8_t *nodes = g_new0(uint8_t, tree->count);
    uint8_t *frames = g_new0(uint8_t, edit->frame_count);
    for (fw_node_id id = tree->count - 1; id > FW_ROOT; id--) {
        fw_node node = tree->nodes[id];
        nodes[id] |= (before[id] != 0 ? FW_IN_BEFORE : 0) | (after[id] != 0 ? FW_IN_AFTER : 0);
        nodes[node.parent] |= nodes[id];
        frames[node.frame] |=
            nodes[id] | (is_caller[tree->nodes[node.parent].frame] ? FW_IS_CALLED : 0);
    }
    if (edit->profile->frames.variants->count > 0)
        join_lines(edit, frames);
    return frames;
}
