/*
 * The call tree, as arrays. A child's id is above its parent's, so a forward loop meets callers
 * first and a backward loop callees first: nothing needs to recurse.
 */
#pragma once

#include "model/index.h"

#include "flamewright.h"

typedef uint32_t fw_node_id;

/* Its own parent, and nobody's child; so it also serves as "no node". */
#define FW_ROOT ((fw_node_id)0)

typedef struct fw_node {
    fw_node_id parent;
    fw_frame_id frame;
} fw_node;

typedef struct fw_tree {
    fw_node *nodes;
    double **self; /* [column][node]: one column of self weights per metric */
    uint32_t count;
    uint32_t capacity;
    int columns;
    /* Most nodes directly follow their parent, and are found there. This finds the rest. */
    fw_index branches;
} fw_tree;

/* A tree that goes with `pool`. The next two are for one that is a member of a struct. */
fw_tree *fw_tree_new(fw_pool *pool, int columns);
void fw_tree_init(fw_tree *tree);
void fw_tree_clear(fw_tree *tree);

/* Replaces the nodes with those of `from`. The columns stay, and become zeros. */
void fw_tree_copy_nodes(fw_tree *tree, const fw_tree *from);

/* Adds a column of zeros. */
void fw_tree_add_column(fw_tree *tree);
void fw_tree_drop_column(fw_tree *tree, int column);

/* The parts of fw_tree_child() that are not inlined. */
void fw_tree_grow(fw_tree *tree);
fw_node_id fw_tree_branch(fw_tree *tree, fw_node_id parent, fw_frame_id frame);

static inline fw_node_id fw_tree_append(fw_tree *tree, fw_node_id parent, fw_frame_id frame)
{
    if (tree->count == tree->capacity)
        fw_tree_grow(tree);

    /* Zeroed one by one, so that spare capacity is never touched and costs no memory. */
    fw_node_id node = tree->count++;
    tree->nodes[node] = (fw_node){parent, frame};
    for (int column = 0; column < tree->columns; column++)
        tree->self[column][node] = 0;
    return node;
}

/* The child of `parent` for `frame`, added if need be. That may move `nodes` and the columns. */
static inline fw_node_id fw_tree_child(fw_tree *tree, fw_node_id parent, fw_frame_id frame)
{
    fw_node_id next = parent + 1;
    if (next == tree->count)
        return fw_tree_append(tree, parent, frame);
    if (tree->nodes[next].parent == parent && tree->nodes[next].frame == frame)
        return next;
    return fw_tree_branch(tree, parent, frame);
}

static inline void fw_tree_add(fw_tree *tree, int column, fw_node_id node, double weight)
{
    tree->self[column][node] += weight;
}

/* The sum of a column. */
double fw_tree_total(const fw_tree *tree, int column);

/* Each node's weight with that of its descendants. The caller frees the array. */
double *fw_tree_add_up(const fw_tree *tree, const double *self);

static inline double *fw_tree_totals(const fw_tree *tree, int column)
{
    return fw_tree_add_up(tree, tree->self[column]);
}

/* Each node's distance from the root. The caller frees the array. */
uint32_t *fw_tree_depths(const fw_tree *tree);
