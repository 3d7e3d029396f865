/* A stack that a text gives leaf first, and so has to be held until its last frame. */
#pragma once

#include "base/limits.h"
#include "read/reader/reader.h"

typedef struct fw_stack {
    fw_reader *reader;
    fw_frame_id *frames; /* innermost first */
    size_t depth;
} fw_stack;

fw_stack fw_stack_new(fw_reader *reader);

/* Logs a failure past the limit on depth. */
static inline void fw_stack_push(fw_stack *stack, fw_frame_id frame)
{
    if (G_LIKELY(stack->depth < FW_MAX_STACK_DEPTH))
        stack->frames[stack->depth++] = frame;
    else
        fw_reader_check_depth(stack->reader, stack->depth + 1);
}

/* Moves the frames from `start` on to the leaf's end, before all the others. */
void fw_stack_rotate(fw_stack *stack, size_t start);

/* Empties the stack into the tree, under `root`. Returns its leaf: FW_NO_STACK if it had none. */
fw_node_id fw_stack_plant(fw_stack *stack, fw_node_id root);

/* Empties it with a warning: a stack without its outer frames would be drawn in the wrong place. */
void fw_stack_report_cut(fw_stack *stack);
