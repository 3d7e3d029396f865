#include "model/ancestry.h"

/*
 * The jump pointers of Myers, "An applicative random-access stack" (1983). Where a parent's jump
 * is followed by one of the same length, the child's covers both, so lengths are 1, 3, 7, 15...
 */
fw_ancestry *fw_ancestry_new(fw_pool *pool, const fw_tree *tree)
{
    uint32_t *depths = fw_pool_take(pool, fw_tree_depths(tree));
    fw_node_id *jumps = FW_POOL_ZEROS(pool, fw_node_id, tree->count);
    for (fw_node_id node = 1; node < tree->count; node++) {
        fw_node_id parent = tree->nodes[node].parent;
        fw_node_id once = jumps[parent];
        fw_node_id twice = jumps[once];
        bool are_equal = depths[parent] - depths[once] == depths[once] - depths[twice];
        jumps[node] = are_equal ? twice : parent;
    }
    return FW_POOL_NEW(pool, fw_ancestry, tree->nodes, depths, jumps);
}

fw_node_id fw_ancestor_at(const fw_ancestry *ancestry, fw_node_id node, uint32_t depth)
{
    while (ancestry->depths[node] > depth) {
        fw_node_id jump = ancestry->jumps[node];
        node = ancestry->depths[jump] >= depth ? jump : ancestry->nodes[node].parent;
    }
    return node;
}

fw_node_id fw_common_ancestor(const fw_ancestry *ancestry, fw_node_id a, fw_node_id b)
{
    a = fw_ancestor_at(ancestry, a, ancestry->depths[b]);
    b = fw_ancestor_at(ancestry, b, ancestry->depths[a]);
    while (a != b) {
        /* Jumps that meet may have passed the answer. */
        bool meet = ancestry->jumps[a] == ancestry->jumps[b];
        a = meet ? ancestry->nodes[a].parent : ancestry->jumps[a];
        b = meet ? ancestry->nodes[b].parent : ancestry->jumps[b];
    }
    return a;
}
