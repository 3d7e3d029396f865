/*
 * Turns rows of a stack table into nodes of the tree, each when a sample first needs it: threads
 * may share one table, of which each uses a small part.
 */
#pragma once

#include "read/formats/firefox/frames.h"

typedef struct fw_ff_stacks fw_ff_stacks;

fw_ff_stacks *fw_ff_stacks_new(fw_pool *pool);

/*
 * Moves on to a thread, whose stacks go under `root`. What is known of the tables that it shares
 * with the previous one is kept, and so are their nodes if the root is the same.
 */
void fw_ff_stacks_enter(fw_ff_stacks *stacks, const fw_ff_scope *scope, fw_node_id root);

/* FW_NO_STACK's node for FW_FF_NO_ROW. FW_ROOT after logging a failure. */
fw_node_id fw_ff_stacks_node(fw_ff_stacks *stacks, uint32_t row);
