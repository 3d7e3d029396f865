#include "viewer/packed_tree.h"

#include "base/json_writer.h"
#include "viewer/digits.h"

#include <stdbool.h>

fw_packed_tree fw_packed_tree_start(size_t metrics)
{
    return (fw_packed_tree){
        .metrics = metrics, .shape = g_string_new(NULL), .weights = json_array()};
}

/* Most nodes have no weight of their own, and then it is not written. */
static bool add_weights(fw_packed_tree *tree, const double *weights)
{
    bool has_any = false;
    for (size_t i = 0; i < tree->metrics; i++)
        has_any |= weights[i] != 0;
    for (size_t i = 0; has_any && i < tree->metrics; i++)
        json_array_append_new(tree->weights, fw_number_to_json(weights[i]));
    return has_any;
}

void fw_packed_tree_add(fw_packed_tree *tree, uint32_t frame, uint32_t depth, const double *self,
                        const double *rest)
{
    uint32_t has_self = add_weights(tree, self);
    uint32_t has_rest = add_weights(tree, rest);
    fw_digits_append(tree->shape, frame);
    fw_digits_append(tree->shape, (tree->depth - depth) << 2 | has_rest << 1 | has_self);
    tree->depth = depth + 1;
    tree->count++;
}

json_t *fw_packed_tree_finish(fw_packed_tree *tree)
{
    g_autoptr(GString) shape = tree->shape;
    return json_pack("{s:I, s:I, s:o, s:o}", "count", (json_int_t)tree->count, "stride",
                     (json_int_t)tree->metrics, "shape",
                     json_stringn_nocheck(shape->str, shape->len), "weights", tree->weights);
}
