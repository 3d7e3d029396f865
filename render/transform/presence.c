#include "transform/presence.h"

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
    return frames;
}
