#include "model/walk.h"

static void make_first_child(fw_link *links, const fw_tree *tree, fw_node_id node)
{
    fw_link *parent = &links[tree->nodes[node].parent];
    links[node].next_sibling = parent->first_child;
    parent->first_child = node;
}

fw_link *fw_tree_links(const fw_tree *tree)
{
    fw_link *links = g_new0(fw_link, tree->count);
    for (fw_node_id node = tree->count - 1; node > FW_ROOT; node--)
        make_first_child(links, tree, node);
    return links;
}

fw_link *fw_tree_links_sorted(const fw_tree *tree, GArray *nodes, GCompareDataFunc compare,
                              gpointer closure)
{
    g_array_sort_with_data(nodes, compare, closure);
    fw_link *links = g_new0(fw_link, tree->count);
    for (unsigned i = nodes->len; i-- > 0;)
        make_first_child(links, tree, g_array_index(nodes, fw_node_id, i));
    return links;
}

typedef struct ranking {
    const fw_node *nodes;
    const uint32_t *ranks;
} ranking;

static int by_rank(gconstpointer left, gconstpointer right, gpointer closure)
{
    const ranking *order = closure;
    uint32_t a = order->ranks[order->nodes[*(const fw_node_id *)left].frame];
    uint32_t b = order->ranks[order->nodes[*(const fw_node_id *)right].frame];
    return (a > b) - (a < b);
}

fw_link *fw_tree_links_by_rank(const fw_tree *tree, GArray *nodes, const uint32_t *ranks)
{
    return fw_tree_links_sorted(tree, nodes, by_rank, &(ranking){tree->nodes, ranks});
}
