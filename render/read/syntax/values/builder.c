#include "read/syntax/values/builder.h"

#include "base/limits.h"
#include "read/sources/memory_limit.h"

enum {
    BLOCK = 4096,       /* values */
    LARGEST_SHARED = 8, /* items */
    DEEPEST = 2 * FW_MAX_STACK_DEPTH + 16,
};

static void fail_too_large(fw_value_builder *b)
{
    fw_log_fail(b->source->log, 0,
                "the profile needs more than the limit of 2 GiB; record for less time");
}

fw_value_builder fw_builder_start(fw_pool *pool, fw_source *source)
{
    return (fw_value_builder){pool, source, g_array_new(FALSE, FALSE, sizeof(fw_value)),
                              g_array_new(FALSE, FALSE, sizeof(fw_open_value)),
                              .slots = g_array_new(FALSE, TRUE, sizeof(fw_value))};
}

fw_value_builder fw_builder_start_whole(fw_pool *pool, fw_source *source)
{
    fw_value_builder b = fw_builder_start(pool, source);
    if (!fw_source_peek_all(source, &b.rest))
        fail_too_large(&b);
    b.rest = fw_source_buffered(source);
    return b;
}

static fw_open_value *innermost(const fw_value_builder *b)
{
    return &g_array_index(b->open, fw_open_value, b->open->len - 1);
}

bool fw_builder_goes_on(const fw_value_builder *b)
{
    return !b->is_cut && !b->source->log->error && (b->open->len > 0 || b->pending->len == 0);
}

fw_open_value *fw_builder_full(const fw_value_builder *b)
{
    fw_open_value *open = b->open->len > 0 ? innermost(b) : NULL;
    return open && b->pending->len - open->start == open->wanted ? open : NULL;
}

void fw_builder_add(fw_value_builder *b, fw_value value, uint32_t slot)
{
    if (b->is_cut)
        return;
    if (slot != FW_NO_SLOT)
        g_array_index(b->slots, fw_value, slot) = value;
    g_array_append_val(b->pending, value);
    if (!fw_held_fits(b->source->log, b->held += sizeof value))
        fail_too_large(b);
}

void fw_builder_open(fw_value_builder *b, fw_open_value opened)
{
    opened.start = b->pending->len;
    g_array_append_vals(b->open, &opened, !b->is_cut);
    if (b->open->len > DEEPEST)
        fw_builder_fail(b, "it nests past the limit of 100,000 frames");
}

static fw_value *make_room(fw_value_builder *b, size_t count)
{
    if (count > BLOCK / 8)
        return fw_pool_take(b->pool, g_new(fw_value, count));
    if (count >= b->room) {
        b->block = fw_pool_take(b->pool, g_new(fw_value, BLOCK));
        b->room = BLOCK;
    }
    b->room -= count;
    return b->block + b->room;
}

fw_value fw_builder_close(fw_value_builder *b)
{
    fw_open_value open = *innermost(b);
    uint32_t count = b->pending->len - open.start;
    count -= open.type == FW_VALUE_MAP ? count % 2 : 0;
    fw_value *items = make_room(b, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = g_array_index(b->pending, fw_value, open.start + i);
    g_array_set_size(b->pending, open.start);
    g_array_set_size(b->open, b->open->len - 1);
    return (fw_value){open.type, count, .items = items};
}

void fw_builder_end(fw_value_builder *b)
{
    uint32_t slot = innermost(b)->slot;
    fw_builder_add(b, fw_builder_close(b), slot);
}

uint32_t fw_builder_new_slot(fw_value_builder *b)
{
    return g_array_set_size(b->slots, b->slots->len + 1)->len - 1;
}

void fw_builder_refer(fw_value_builder *b, int64_t slot)
{
    if (slot < 0 || slot >= b->slots->len) {
        fw_builder_fail(b, "it refers to a value that is not there");
        return;
    }
    fw_value value = g_array_index(b->slots, fw_value, slot);
    bool is_large = value.type >= FW_VALUE_LIST && value.size > LARGEST_SHARED;
    fw_builder_add(b, is_large ? (fw_value){0} : value, FW_NO_SLOT);
}

fw_slice fw_builder_take(fw_value_builder *b, uint64_t size)
{
    b->is_cut |= size > b->rest.size;
    fw_slice taken = fw_slice_head(b->rest, (size_t)MIN(size, b->rest.size));
    b->rest = fw_slice_from(b->rest, taken.size);
    return taken;
}

uint64_t fw_builder_take_number(fw_value_builder *b, size_t size)
{
    fw_slice bytes = fw_builder_take(b, size);
    uint64_t number = 0;
    for (size_t i = bytes.size; i-- > 0;)
        number = number << 8 | (uint8_t)bytes.data[i];
    return number;
}

fw_value fw_builder_take_text(fw_value_builder *b, uint64_t size)
{
    fw_slice text = fw_builder_take(b, size);
    return (fw_value){FW_VALUE_TEXT, (uint32_t)text.size, .text = text.data};
}

void fw_builder_fail(fw_value_builder *b, const char *problem)
{
    if (!b->is_cut)
        fw_log_fail(b->source->log, 0, "byte %" G_GUINT64_FORMAT ": %s",
                    b->source->pulled - b->rest.size, problem);
}

fw_value fw_builder_finish(fw_value_builder *b)
{
    if (b->rest.data)
        fw_source_consume(b->source, fw_source_buffered(b->source).size - b->rest.size);
    if (b->is_cut && !b->source->truncated)
        fw_log_warn(b->source->log, 0, "the file looks truncated; what is complete is used");
    b->source->truncated |= b->is_cut || b->open->len > 0;
    b->is_cut = false;
    while (b->open->len > 0 && !b->source->log->error)
        fw_builder_end(b);
    bool has_value = b->pending->len > 0 && !b->source->log->error;
    fw_value value = has_value ? g_array_index(b->pending, fw_value, 0) : (fw_value){0};
    g_array_unref(b->pending);
    g_array_unref(b->open);
    g_array_unref(b->slots);
    return value;
}
