/* Follows the links between V8's nodes, and adds to the profile the stacks that are asked for. */
#pragma once

#include "read/formats/v8/calls.h"

typedef struct fw_v8_stacks fw_v8_stacks;

/* Stacks grow from `base`. Where ids or links contradict each other, the first counts. */
fw_v8_stacks *fw_v8_stacks_new(fw_reader *reader, const fw_v8_calls *calls, fw_node_id base);

/* From now on they grow from another `base`: for threads that share their nodes. */
void fw_v8_stacks_move(fw_v8_stacks *stacks, fw_node_id base);

/* The position of the node with that id, or FW_V8_NONE. */
uint32_t fw_v8_stacks_find(const fw_v8_stacks *stacks, uint32_t id);

/*
 * Where the weight of the node at `position` goes; for FW_V8_NONE that is FW_NO_STACK. A loop is
 * cut. A stack past a limit is logged as a failure.
 */
fw_node_id fw_v8_stacks_leaf(fw_v8_stacks *stacks, uint32_t position);

/* Adds `scale` times each node's own figure to a column. */
void fw_v8_stacks_add_selves(fw_v8_stacks *stacks, int column, double scale);
