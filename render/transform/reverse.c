#include "transform/reverse.h"

#include "model/calls.h"
#include "model/rebuild.h"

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

fw_profile *fw_reverse_tracks(const fw_profile *profile, int max_nodes, fw_error **error)
{
    const fw_node *nodes = profile->tree.nodes;
    g_autofree bool *in_use = fw_stacks_in_use(profile);
    g_autofree fw_node_id *threads = find_threads(profile);
    g_auto(fw_rebuild) rebuild = fw_rebuild_start(profile);
    fw_rebuild_move(&rebuild, FW_ROOT, FW_ROOT); /* the padding of --total */
    for (fw_node_id leaf = 1; leaf < profile->tree.count; leaf++) {
        if (!in_use[leaf])
            continue;
        fw_node_id thread = threads[leaf];
        fw_node_id target =
            thread == FW_ROOT ? FW_ROOT : fw_rebuild_child(&rebuild, FW_ROOT, nodes[thread].frame);
        for (fw_node_id id = leaf; id != thread; id = nodes[id].parent)
            target = fw_rebuild_child(&rebuild, target, nodes[id].frame);
        fw_rebuild_move(&rebuild, leaf, target);
        if (!fw_profile_check_size(rebuild.to, max_nodes, error))
            return NULL;
    }
    return fw_rebuild_finish(&rebuild);
}
