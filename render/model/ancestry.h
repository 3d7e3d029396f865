/* Finds a node's ancestors in a number of steps that is logarithmic in its depth. */
#pragma once

#include "model/tree.h"

#include <glib.h>

typedef struct fw_ancestry {
    const fw_node *nodes;
    uint32_t *depths;  /* per node; the root's is 0 */
    fw_node_id *jumps; /* per node: an ancestor, at a depth that follows from the node's alone */
} fw_ancestry;

/* The tree must not change while this is in use. */
fw_ancestry *fw_ancestry_new(fw_pool *pool, const fw_tree *tree);

/* The ancestor of `node` at `depth`; or `node` itself, if it is no deeper. */
fw_node_id fw_ancestor_at(const fw_ancestry *ancestry, fw_node_id node, uint32_t depth);

/* The deepest node that is on both stacks. */
fw_node_id fw_common_ancestor(const fw_ancestry *ancestry, fw_node_id a, fw_node_id b);
