/*
 * The labels of samples, as pprof has them. The call tree does not tell labelled samples from
 * others, so this says how much of each node's weight bears which labels. It is filled only under
 * "lossless".
 */
#pragma once

#include "model/tree.h"

#include <glib.h>

/* The key for a thread's name, where the input had none of its own. */
#define FW_THREAD_LABEL "thread"

typedef enum fw_label_role {
    FW_LABEL_PLAIN,
    FW_LABEL_THREAD_NAME, /* it gave the stack's thread frame its name */
    FW_LABEL_THREAD_ID,   /* it tells the thread in some other way */
} fw_label_role;

typedef struct fw_sample_label {
    const char *key;
    const char *text; /* "" if the value is a number */
    const char *unit; /* of the number; may be "" */
    int64_t number;
    fw_label_role role;
} fw_sample_label;

/* Stands for all the labels of a sample. Equal sets have one id, and 0 is the empty set. */
typedef uint32_t fw_label_set_id;

typedef struct fw_labelled_weight {
    fw_node_id node;
    fw_label_set_id set;
    int column;
    double weight;
} fw_labelled_weight;

typedef struct fw_labels {
    GPtrArray *sets; /* for each id, a GArray of fw_sample_label in order of their keys */
    GArray *weights; /* fw_labelled_weight, one for each node, set and column */
    fw_index *set_index, *weight_index;
    GStringChunk *texts;
} fw_labels;

void fw_labels_init(fw_pool *pool, fw_labels *labels);

/* `members` are fw_sample_label in any order. They are copied if the set is new. */
fw_label_set_id fw_labels_add_set(fw_labels *labels, const GArray *members);

static inline const GArray *fw_labels_set(const fw_labels *labels, fw_label_set_id id)
{
    return g_ptr_array_index(labels->sets, id);
}

/* A total order that does not depend on the order of input. */
int fw_label_set_compare(const GArray *a, const GArray *b);

/* The caller also adds the weight to the tree. */
void fw_labels_add_weight(fw_labels *labels, fw_labelled_weight added);

/*
 * Adds the weights of `from` to `to`, with `nodes[node]` in place of each node and
 * `columns[column]` in place of each column. `dropped` is nonzero for the nodes whose stacks go,
 * and a negative column goes too. Any of the three may be NULL, for no change.
 */
void fw_labels_carry(fw_labels *to, const fw_labels *from, const fw_node_id *nodes,
                     const uint8_t *dropped, const int *columns);
