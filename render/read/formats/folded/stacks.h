/*
 * From the text of a stack to its node. Neighbouring lines mostly start alike, and what they share
 * is not looked up again.
 */
#pragma once

#include "read/reader/reader.h"

typedef struct fw_folded_stacks fw_folded_stacks;

fw_folded_stacks *fw_folded_stacks_new(fw_reader *reader);

/* Adds "main;parse", and returns where its weight goes. Logs a failure past the limit on depth. */
fw_node_id fw_folded_stacks_add(fw_folded_stacks *stacks, fw_slice stack);

/* Whether a sorted file could have `stack` after the one last added. */
bool fw_folded_stacks_is_in_order(const fw_folded_stacks *stacks, fw_slice stack);
