/* The way down a tree, which itself knows only the way up. */
#pragma once

#include "model/tree.h"

#include <glib.h>

typedef struct fw_link {
    fw_node_id first_child; /* FW_ROOT if none */
    fw_node_id next_sibling;
} fw_link;

/* One link per node, with siblings in the order they were added. The caller frees the array. */
fw_link *fw_tree_links(const fw_tree *tree);

/* Links for only `nodes`, which these sort, with siblings in that order. */
fw_link *fw_tree_links_sorted(const fw_tree *tree, GArray *nodes, GCompareDataFunc compare,
                              gpointer closure);
/* The order is that of `ranks`, which has one number for each frame. */
fw_link *fw_tree_links_by_rank(const fw_tree *tree, GArray *nodes, const uint32_t *ranks);

/* A depth-first walk that meets each node but the root twice: on entering and on leaving it. */
typedef struct fw_walk {
    const fw_tree *tree;
    const fw_link *links;
    fw_node_id node;
    bool entering;
} fw_walk;

static inline fw_walk fw_walk_start(const fw_tree *tree, const fw_link *links)
{
    return (fw_walk){tree, links, FW_ROOT, true};
}

/* Takes one step. False at the end. */
static inline bool fw_walk_next(fw_walk *walk)
{
    fw_link link = walk->links[walk->node];
    fw_node_id next = walk->entering ? link.first_child : link.next_sibling;
    if (next != FW_ROOT)
        walk->node = next;
    else if (!walk->entering)
        walk->node = walk->tree->nodes[walk->node].parent;
    walk->entering = next != FW_ROOT;
    return walk->node != FW_ROOT;
}
