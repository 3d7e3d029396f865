/* A tree on its way to the viewer, node by node with each parent before its descendants. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdint.h>

typedef struct fw_packed_tree {
    size_t metrics;
    GString *shape;
    json_t *weights;
    uint32_t count;
    uint32_t depth; /* that a child of the last node would have */
} fw_packed_tree;

fw_packed_tree fw_packed_tree_start(size_t metrics);

/*
 * `frame` is a position in the frame table. `self` and `rest` have a weight per metric; the rest is
 * that of children who are left out.
 */
void fw_packed_tree_add(fw_packed_tree *tree, uint32_t frame, uint32_t depth, const double *self,
                        const double *rest);

/* Releases the builder. */
json_t *fw_packed_tree_finish(fw_packed_tree *tree);
