#include "model/tree.h"

#include "model/frames.h"

void fw_tree_grow(fw_tree *tree)
{
    tree->capacity = tree->capacity ? (uint32_t)MIN(2 * (uint64_t)tree->capacity, UINT32_MAX) : 256;
    tree->nodes = g_renew(fw_node, tree->nodes, tree->capacity);
    for (int column = 0; column < tree->columns; column++)
        tree->self[column] = g_renew(double, tree->self[column], tree->capacity);
}

void fw_tree_init(fw_tree *tree)
{
    *tree = (fw_tree){0};
    fw_index_init(&tree->branches);
    fw_tree_append(tree, FW_ROOT, FW_ROOT_FRAME);
}

fw_tree *fw_tree_new(fw_pool *pool, int columns)
{
    fw_tree *tree = FW_POOL_ZEROS(pool, fw_tree, 1);
    fw_tree_init(tree);
    while (tree->columns < columns)
        fw_tree_add_column(tree);
    return fw_pool_keep(pool, tree, (GDestroyNotify)fw_tree_clear);
}

void fw_tree_clear(fw_tree *tree)
{
    for (int column = 0; column < tree->columns; column++)
        g_free(tree->self[column]);
    g_free(tree->self);
    g_free(tree->nodes);
    fw_index_clear(&tree->branches);
}

void fw_tree_copy_nodes(fw_tree *tree, const fw_tree *from)
{
    int columns = tree->columns;
    fw_tree_clear(tree);
    *tree = (fw_tree){.count = from->count, .capacity = from->count};
    tree->nodes = g_memdup2(from->nodes, from->count * sizeof(fw_node));
    fw_index_copy(&tree->branches, &from->branches);
    while (tree->columns < columns)
        fw_tree_add_column(tree);
}

void fw_tree_add_column(fw_tree *tree)
{
    tree->self = g_renew(double *, tree->self, tree->columns + 1);
    tree->self[tree->columns++] = g_new0(double, tree->capacity);
}

void fw_tree_drop_column(fw_tree *tree, int column)
{
    g_free(tree->self[column]);
    tree->columns--;
    memmove(&tree->self[column], &tree->self[column + 1],
            (size_t)(tree->columns - column) * sizeof(double *));
}

fw_node_id fw_tree_branch(fw_tree *tree, fw_node_id parent, fw_frame_id frame)
{
    uint32_t hash = fw_hash_pair(parent, frame);
    fw_probe probe = fw_index_probe(&tree->branches, hash);
    for (fw_node_id node; (node = fw_probe_next(&probe));)
        if (tree->nodes[node].parent == parent && tree->nodes[node].frame == frame)
            return node;

    fw_node_id node = fw_tree_append(tree, parent, frame);
    fw_index_insert(&tree->branches, hash, node);
    return node;
}

double fw_tree_total(const fw_tree *tree, int column)
{
    double total = 0;
    for (fw_node_id node = 0; node < tree->count; node++)
        total += tree->self[column][node];
    return total;
}

double *fw_tree_add_up(const fw_tree *tree, const double *self)
{
    double *totals = g_memdup2(self, tree->count * sizeof(double));
    for (fw_node_id node = tree->count - 1; node > FW_ROOT; node--)
        totals[tree->nodes[node].parent] += totals[node];
    return totals;
}

uint32_t *fw_tree_depths(const fw_tree *tree)
{
    uint32_t *depths = g_new0(uint32_t, tree->count);
    for (fw_node_id node = 1; node < tree->count; node++)
        depths[node] = depths[tree->nodes[node].parent] + 1;
    return depths;
}
