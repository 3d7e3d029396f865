#include "model/rebuild.h"

fw_rebuild fw_rebuild_start(const fw_profile *from)
{
    return (fw_rebuild){from, fw_profile_new_like(from),
                        g_new0(fw_frame_id, fw_frames_count(&from->frames)),
                        g_new0(fw_node_id, from->tree.count)};
}

void fw_rebuild_clear(fw_rebuild *rebuild)
{
    fw_profile_free(rebuild->to);
    g_free(rebuild->frames);
    g_free(rebuild->nodes);
}

fw_node_id fw_rebuild_child(fw_rebuild *rebuild, fw_node_id parent, fw_frame_id frame)
{
    fw_frame_id *id = &rebuild->frames[frame];
    if (*id == FW_ROOT_FRAME)
        *id = fw_frames_add(&rebuild->to->frames, *fw_profile_frame(rebuild->from, frame));
    return fw_tree_child(&rebuild->to->tree, parent, *id);
}

void fw_rebuild_move(fw_rebuild *rebuild, fw_node_id node, fw_node_id target)
{
    const fw_tree *from = &rebuild->from->tree;
    rebuild->nodes[node] = target;
    for (int column = 0; column < from->columns; column++)
        fw_tree_add(&rebuild->to->tree, column, target, from->self[column][node]);
}

fw_profile *fw_rebuild_finish(fw_rebuild *rebuild)
{
    fw_labels_carry(&rebuild->to->labelled, &rebuild->from->labelled, rebuild->nodes, NULL, NULL);
    fw_charges_carry(&rebuild->to->charges, &rebuild->from->charges, rebuild->nodes, NULL);
    fw_tracks_carry(rebuild->to->tracks, rebuild->from->tracks, rebuild->nodes, NULL);
    return g_steal_pointer(&rebuild->to);
}
