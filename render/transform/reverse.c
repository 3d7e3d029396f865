#include "transform/reverse.h"

#include "model/calls.h"

/* For each node, the thread's node at the root of its stack, or FW_ROOT. The caller frees it. */
static fw_node_id *find_threads(const fw_profile *profile)
{
    const fw_tree *tree = &profile->tree;
    fw_node_id *threads = g_new0(fw_node_id, tree->count);
    for (fw_node_id id = 1; id < tree->count; id++) {
        fw_node node = tree->nodes[id];
        bool is_thread =
            node.parent == FW_ROOT && fw_profile_frame(profile, node.frame)->kind == FW_KIND_THREAD;
        threads[id] = is_thread ? id : threads[node.parent];
    }
    return threads;
}

static fw_node_id add_reversed(fw_tree *to, const fw_tree *from, const fw_frame_id *frames,
                               fw_node_id leaf, fw_node_id thread)
{
    fw_node_id target = FW_ROOT;
    if (thread != FW_ROOT)
        target = fw_tree_child(to, target, frames[from->nodes[thread].frame]);
    for (fw_node_id id = leaf; id != thread; id = from->nodes[id].parent)
        target = fw_tree_child(to, target, frames[from->nodes[id].frame]);
    for (int column = 0; column < from->columns; column++)
        fw_tree_add(to, column, target, from->self[column][leaf]);
    return target;
}

fw_profile *fw_reverse_tracks(const fw_profile *profile, int max_nodes, fw_error **error)
{
    g_autoptr(fw_profile) reversed = fw_profile_new_like(profile);
    g_autofree fw_frame_id *frames = fw_frames_add_all(&reversed->frames, &profile->frames);
    g_autofree bool *in_use = fw_stacks_in_use(profile);
    g_autofree fw_node_id *threads = find_threads(profile);
    g_autofree fw_node_id *nodes = g_new0(fw_node_id, profile->tree.count);
    for (fw_node_id id = 1; id < profile->tree.count; id++) {
        if (!in_use[id])
            continue;
        nodes[id] = add_reversed(&reversed->tree, &profile->tree, frames, id, threads[id]);
        if (!fw_profile_check_size(reversed, max_nodes, error))
            return NULL;
    }
    for (int column = 0; column < profile->tree.columns; column++) /* the padding of --total */
        fw_tree_add(&reversed->tree, column, FW_ROOT, profile->tree.self[column][FW_ROOT]);
    fw_tracks_carry(reversed->tracks, profile->tracks, nodes, NULL);
    return g_steal_pointer(&reversed);
}
