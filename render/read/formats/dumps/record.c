#include "read/formats/dumps/record.h"

fw_record fw_record_new(fw_reader *reader, fw_record_parse_fn *parse)
{
    reader->thread_roots = FW_ROOTS_IF_SEVERAL;
    fw_record record = {
        .parse = parse,
        .texts = fw_cache_new(reader->pool),
        .finals = fw_pool_array(reader->pool, 2 * sizeof(fw_frame_id)),
        .keys = fw_pool_string(reader->pool),
        .ends = fw_pool_array(reader->pool, sizeof(size_t)),
        .stack = fw_stack_new(reader),
    };
    fw_frames_init(reader->pool, &record.drafts);
    return record;
}

void fw_record_add_frame(fw_record *record, fw_slice text, bool is_inlined)
{
    fw_fingerprint fingerprint = fw_fingerprint_of(text, is_inlined);
    fw_frame_id draft = fw_cache_find(record->texts, fingerprint);
    if (draft == FW_ROOT_FRAME) {
        fw_native native = record->parse(text);
        native.is_inlined |= is_inlined;
        draft = fw_native_add(record->stack.reader, &record->drafts, native);
        fw_cache_add(record->texts, fingerprint, draft);
        g_array_set_size(record->finals, fw_frames_count(&record->drafts));
    }
    fw_stack_push(&record->stack, draft);
}

static fw_frame_id settle(fw_record *record, fw_frame_id draft, bool in_kernel)
{
    fw_frame_id *final = &g_array_index(record->finals, fw_frame_id, 2 * (size_t)draft + in_kernel);
    if (*final == FW_ROOT_FRAME) {
        fw_frame frame = *fw_frames_get(&record->drafts, draft);
        if (in_kernel)
            frame.kind = FW_KIND_KERNEL;
        *final = fw_frames_add(&record->stack.reader->profile->frames, frame);
    }
    return *final;
}

bool fw_record_was_only_in_kernel(const fw_record *record, size_t position)
{
    size_t draft = record->stack.frames[position];
    const fw_frame_id *finals = &g_array_index(record->finals, fw_frame_id, 2 * draft);
    return finals[false] == FW_ROOT_FRAME && finals[true] != FW_ROOT_FRAME;
}

void fw_record_end_stack(fw_record *record)
{
    GArray *ends = record->ends;
    if (record->stack.depth > (ends->len > 0 ? g_array_index(ends, size_t, ends->len - 1) : 0))
        g_array_append_val(ends, record->stack.depth);
}

/* Returns whether the stack is the kernel's. */
static bool settle_stack(fw_record *record, size_t start, size_t end)
{
    fw_frame_id *frames = record->stack.frames;
    bool in_kernel = false;
    for (size_t i = start; i < end && !in_kernel; i++)
        in_kernel = fw_frames_get(&record->drafts, frames[i])->kind == FW_KIND_KERNEL;
    for (size_t i = start; i < end; i++)
        frames[i] = settle(record, frames[i], in_kernel);
    return in_kernel;
}

static void settle_stacks(fw_record *record)
{
    fw_stack *stack = &record->stack;
    size_t start = 0;
    bool has_kernel = false;
    for (unsigned i = 0; i < record->ends->len; i++) {
        stack->depth = g_array_index(record->ends, size_t, i);
        bool in_kernel = settle_stack(record, start, stack->depth);
        /* A program calls the kernel, whichever of the two the script names first. */
        if (in_kernel && i == 1 && !has_kernel)
            fw_stack_rotate(stack, start);
        has_kernel |= in_kernel;
        start = stack->depth;
    }
}

void fw_record_add_key(fw_record *record, fw_slice key)
{
    GString *keys = record->keys;
    if (key.size == 0 || keys->len > FW_MAX_NAME)
        return;
    if (keys->len > 0)
        g_string_append(keys, ", ");
    g_string_append_len(keys, key.data, (gssize)key.size);
}

void fw_record_count(fw_record *record, int column, double weight)
{
    fw_reader *reader = record->stack.reader;
    fw_record_end_stack(record);
    settle_stacks(record);
    fw_node_id root = fw_reader_thread(reader, fw_slice_of_buffer(record->keys), fw_slice_of(""));
    fw_node_id node = fw_stack_plant(&record->stack, root);
    fw_tree_add(&reader->profile->tree, column, node, weight);
    fw_record_discard(record);
}

void fw_record_discard(fw_record *record)
{
    g_string_truncate(record->keys, 0);
    g_array_set_size(record->ends, 0);
    record->stack.depth = 0;
}
