#include "transform/edit.h"

fw_edit fw_edit_start(const fw_profile *profile)
{
    uint32_t count = fw_frames_count(&profile->frames);
    return (fw_edit){
        .profile = profile,
        .frames = g_memdup2(fw_profile_frame(profile, 0), count * sizeof(fw_frame)),
        .hidden = g_new0(bool, count),
        .frame_count = count,
    };
}

void fw_edit_clear(fw_edit *edit)
{
    g_free(edit->frames);
    g_free(edit->hidden);
}

void fw_edit_replace(fw_edit *edit, fw_frame_id id, fw_frame frame)
{
    edit->changed |= fw_frame_compare(&frame, &edit->frames[id]) != 0;
    edit->frames[id] = frame;
}

void fw_edit_hide(fw_edit *edit, fw_frame_id id)
{
    edit->hidden[id] = true;
    edit->changed = true;
}

static void move_weights(const fw_profile *from, fw_node_id node, fw_profile *to, fw_node_id target)
{
    for (int column = 0; column < from->tree.columns; column++) {
        double weight = from->tree.self[column][node];
        if (weight != 0)
            fw_tree_add(&to->tree, column, fw_profile_leaf(to, target), weight);
    }
}

fw_profile *fw_edit_apply(const fw_edit *edit)
{
    if (!edit->changed)
        return NULL;

    const fw_profile *from = edit->profile;
    fw_profile *to = fw_profile_new_like(from);
    g_autofree fw_frame_id *frames = g_new0(fw_frame_id, edit->frame_count);
    g_autofree fw_node_id *nodes = g_new0(fw_node_id, from->tree.count);
    for (fw_node_id id = 1; id < from->tree.count; id++) {
        fw_node node = from->tree.nodes[id];
        nodes[id] = nodes[node.parent];
        if (!edit->hidden[node.frame]) {
            if (frames[node.frame] == FW_ROOT_FRAME)
                frames[node.frame] = fw_frames_add(&to->frames, edit->frames[node.frame]);
            nodes[id] = fw_tree_child(&to->tree, nodes[id], frames[node.frame]);
        }
        move_weights(from, id, to, nodes[id]);
    }
    return to;
}
