#include "classic/stacks.h"

#include "model/costs.h"
#include "model/rebuild.h"

/* What becomes of one node. */
typedef struct graft {
    fw_node_id parent; /* which comes before it in the tree */
    bool is_waker;
} graft;

static fw_profile *regraft(const fw_profile *from, const graft *grafts)
{
    g_auto(fw_rebuild) rebuild = fw_rebuild_start(from);
    for (fw_node_id node = 1; node < from->tree.count; node++) {
        fw_frame_id id = from->tree.nodes[node].frame;
        fw_node_id parent = rebuild.nodes[grafts[node].parent];
        fw_frame waker = *fw_profile_frame(from, id);
        waker.kind = FW_KIND_WAKER;
        fw_rebuild_move(&rebuild, node,
                        grafts[node].is_waker
                            ? fw_tree_child(&rebuild.to->tree, parent,
                                            fw_frames_add(&rebuild.to->frames, waker))
                            : fw_rebuild_child(&rebuild, parent, id));
    }
    return fw_rebuild_finish(&rebuild);
}

static bool *frames_named(const fw_profile *profile, const char *const *names)
{
    bool *flags = g_new0(bool, fw_frames_count(&profile->frames));
    for (fw_frame_id id = 1; id < fw_frames_count(&profile->frames); id++)
        flags[id] = g_strv_contains(names, fw_profile_frame(profile, id)->name);
    return flags;
}

fw_profile *fw_mark_wakers(const fw_profile *profile)
{
    const fw_tree *tree = &profile->tree;
    g_autofree bool *is_divider = frames_named(profile, (const char *const[]){"--", NULL});
    g_autofree bool *is_past = fw_nodes_with_any(tree, is_divider);
    g_autofree graft *grafts = g_new0(graft, tree->count);
    bool changes = false;
    for (fw_node_id id = 1; id < tree->count; id++) {
        fw_node node = tree->nodes[id];
        grafts[id] = (graft){node.parent, is_past[id] && !is_divider[node.frame]};
        changes |=
            grafts[id].is_waker && fw_profile_frame(profile, node.frame)->kind != FW_KIND_WAKER;
    }
    return changes ? regraft(profile, grafts) : NULL;
}

fw_profile *fw_keep_deepest(const fw_profile *profile, const char *const *names)
{
    const fw_tree *tree = &profile->tree;
    g_autofree bool *is_named = frames_named(profile, names);
    g_autofree fw_node_id *first = g_new0(fw_node_id, tree->count); /* in each node's stack */
    g_autofree graft *grafts = g_new0(graft, tree->count);
    bool changes = false;
    for (fw_node_id id = 1; id < tree->count; id++) {
        fw_node node = tree->nodes[id];
        first[id] = first[node.parent] == FW_ROOT && is_named[node.frame] ? id : first[node.parent];
        grafts[id].parent = is_named[node.frame] ? tree->nodes[first[id]].parent : node.parent;
        changes |= grafts[id].parent != node.parent;
    }
    return changes ? regraft(profile, grafts) : NULL;
}
