#include "classic/stacks.h"

#include "model/costs.h"

/* What becomes of one node. */
typedef struct graft {
    fw_node_id parent; /* which comes before it in the tree */
    bool is_waker;
} graft;

static fw_profile *regraft(const fw_profile *from, const graft *grafts)
{
    fw_profile *to = fw_profile_new_like(from);
    g_autofree fw_node_id *nodes = g_new0(fw_node_id, from->tree.count);
    /* Each frame's new ids: as it was, and as a waker. */
    g_autofree fw_frame_id *ids = g_new0(fw_frame_id, 2 * (size_t)fw_frames_count(&from->frames));
    for (fw_node_id node = 1; node < from->tree.count; node++) {
        fw_frame_id old = from->tree.nodes[node].frame;
        fw_frame_id *id = &ids[2 * (size_t)old + grafts[node].is_waker];
        if (*id == FW_ROOT_FRAME) {
            fw_frame frame = *fw_profile_frame(from, old);
            frame.kind = grafts[node].is_waker ? FW_KIND_WAKER : frame.kind;
            *id = fw_frames_add(&to->frames, frame);
        }
        nodes[node] = fw_tree_child(&to->tree, nodes[grafts[node].parent], *id);
        for (int column = 0; column < from->tree.columns; column++)
            fw_tree_add(&to->tree, column, nodes[node], from->tree.self[column][node]);
    }
    fw_tracks_carry(to->tracks, from->tracks, nodes, NULL);
    return to;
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
