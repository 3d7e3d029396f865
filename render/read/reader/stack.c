#include "read/reader/stack.h"

fw_stack fw_stack_new(fw_reader *reader)
{
    return (fw_stack){reader,
                      .frames = FW_POOL_ZEROS(reader->pool, fw_frame_id, FW_MAX_STACK_DEPTH)};
}

static void reverse(fw_frame_id *frames, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        fw_frame_id other = frames[count - 1 - i];
        frames[count - 1 - i] = frames[i];
        frames[i] = other;
    }
}

void fw_stack_rotate(fw_stack *stack, size_t start)
{
    reverse(stack->frames, start);
    reverse(stack->frames + start, stack->depth - start);
    reverse(stack->frames, stack->depth);
}

fw_node_id fw_stack_plant(fw_stack *stack, fw_node_id root)
{
    fw_tree *tree = &stack->reader->profile->tree;
    fw_node_id node = stack->depth > 0 ? root : fw_reader_remark(stack->reader, root, FW_NO_STACK);
    for (size_t i = stack->depth; i-- > 0;)
        node = fw_tree_child(tree, node, stack->frames[i]);
    stack->depth = 0;
    fw_reader_check_size(stack->reader);
    return node;
}

void fw_stack_report_cut(fw_stack *stack)
{
    fw_reader *reader = stack->reader;
    stack->depth = 0;
    if (!reader->lines.source->truncated) /* or else the source has said so */
        fw_log_warn(reader->log, reader->lines.number,
                    "the file looks truncated: its last stack is incomplete and is left out");
}
