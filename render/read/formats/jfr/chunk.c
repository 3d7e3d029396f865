#include "read/formats/jfr/chunk.h"

#include "base/limits.h"

/* The two type ids that no metadata declares. */
enum {
    METADATA,
    CHECKPOINT,
};

/* Constants are only located at first. Few are ever used, and those are decoded then. */
typedef struct constant {
    uint64_t key;
    uint32_t type;   /* its position */
    uint32_t offset; /* of the value, in the chunk */
} constant;

G_STATIC_ASSERT(FW_MAX_HELD <= UINT32_MAX);

fw_jfr_header fw_jfr_header_of(fw_slice bytes)
{
    fw_jfr_cursor cursor = fw_jfr_cursor_over(bytes);
    fw_jfr_header header;
    fw_jfr_bytes(&cursor, 4); /* magic */
    header.major = fw_jfr_big_endian(&cursor, 2);
    header.minor = fw_jfr_big_endian(&cursor, 2);
    header.size = fw_jfr_big_endian(&cursor, 8);
    header.checkpoint = fw_jfr_big_endian(&cursor, 8);
    header.metadata = fw_jfr_big_endian(&cursor, 8);
    header.start_time = fw_jfr_big_endian(&cursor, 8);
    fw_jfr_bytes(&cursor, 8); /* duration */
    header.start_ticks = fw_jfr_big_endian(&cursor, 8);
    header.ticks_per_second = fw_jfr_big_endian(&cursor, 8);
    header.has_varints = fw_jfr_big_endian(&cursor, 4) & 1;
    return header;
}

bool fw_jfr_repair(const fw_jfr_chunk *chunk, const char *repair, const char *place)
{
    return fw_log_repair_at_byte(chunk->log, repair,
                                 chunk->offset + (uint64_t)(place - chunk->bytes.data));
}

static uint32_t hash_key(const fw_jfr_type *type, uint64_t key)
{
    return fw_hash_pair(fw_hash_pair(type->position, key >> 32), key);
}

static constant *find_constant(const fw_jfr_chunk *chunk, const fw_jfr_type *type, uint64_t key)
{
    fw_probe probe = fw_index_probe(chunk->by_key, hash_key(type, key));
    for (uint32_t number; (number = fw_probe_next(&probe));) {
        constant *found = &g_array_index(chunk->constants, constant, number - 1);
        if (found->key == key && found->type == type->position)
            return found;
    }
    return NULL;
}

/* Where a constant's value starts. NULL for a key that is not defined, which means null. */
static const char *locate(const fw_jfr_chunk *chunk, const fw_jfr_type *type, uint64_t key)
{
    const constant *found = type ? find_constant(chunk, type, key) : NULL;
    return found ? chunk->bytes.data + found->offset : NULL;
}

/* The same for the key in a slot. The JDK itself leaves out a few threads and stack traces. */
static const char *locate_slot(const fw_jfr_chunk *chunk, const fw_jfr_record *from,
                               fw_jfr_slot slot)
{
    uint64_t key = from->values[slot].number;
    const char *start = locate(chunk, from->type->slots[slot]->type, key);
    bool is_name = slot == FW_JFR_METHOD || slot == FW_JFR_TYPE || slot == FW_JFR_NAME;
    if (!start && key != 0 && is_name)
        fw_jfr_repair(chunk, FW_JFR_NO_CONSTANT, chunk->bytes.data);
    return start;
}

static void read_constant(fw_jfr_chunk *chunk, const fw_jfr_type *type, fw_jfr_cursor *cursor)
{
    uint64_t key = fw_jfr_varint(cursor);
    constant fresh = {key, type->position, (uint32_t)(cursor->at - chunk->bytes.data)};
    fw_jfr_skip_value(cursor, type);
    if (cursor->has_failed)
        return;

    constant *earlier = find_constant(chunk, type, key);
    if (earlier) {
        *earlier = fresh;
    } else {
        g_array_append_val(chunk->constants, fresh);
        fw_index_insert(chunk->by_key, hash_key(type, key), chunk->constants->len);
    }
}

typedef struct checkpoint {
    int64_t distance; /* to the one before, so it is negative; 0 for the first */
    bool ends_flush;
} checkpoint;

/* Reads what precedes a checkpoint's pools. */
static checkpoint open_checkpoint(fw_jfr_cursor *cursor)
{
    enum {
        REPEATS_HEADER = 2
    };
    fw_jfr_varint(cursor); /* time */
    fw_jfr_varint(cursor); /* duration */
    int64_t distance = (int64_t)fw_jfr_varint(cursor);
    return (checkpoint){distance, fw_jfr_byte(cursor) & REPEATS_HEADER};
}

static void list_checkpoints(fw_jfr_chunk *chunk)
{
    uint64_t offset = chunk->header.checkpoint;
    for (uint64_t later = chunk->bytes.size; offset >= FW_JFR_HEADER_SIZE && offset < later;) {
        const char *at = chunk->bytes.data + offset;
        fw_jfr_event event;
        if (!fw_jfr_take_event(chunk, &at, &event) || event.type_id != CHECKPOINT)
            return;
        g_array_append_val(chunk->checkpoints, offset);
        later = offset;
        offset += (uint64_t)open_checkpoint(&event.payload).distance;
    }
}

const char *fw_jfr_next_checkpoint(const fw_jfr_chunk *chunk, const char *place)
{
    const uint64_t *offsets = (const uint64_t *)chunk->checkpoints->data;
    unsigned later = 0;
    for (unsigned most = chunk->checkpoints->len; later < most;) {
        unsigned middle = (later + most) / 2;
        if (chunk->bytes.data + offsets[middle] > place)
            later = middle + 1;
        else
            most = middle;
    }
    return later > 0 ? chunk->bytes.data + offsets[later - 1] : fw_slice_end(chunk->bytes);
}

/*
 * Ends a chunk that is cut where its events last had their constants. Since version 14, the JDK
 * flushes those and the metadata every second. False if it never got so far.
 */
static bool end_at_last_flush(fw_jfr_chunk *chunk)
{
    const char *at = chunk->bytes.data + FW_JFR_HEADER_SIZE;
    const char *end = NULL;
    const char *metadata_end = NULL;
    bool has_flushed = false;
    for (fw_jfr_event event; fw_jfr_take_event(chunk, &at, &event);) {
        if (event.type_id == METADATA) {
            chunk->header.metadata = (uint64_t)(event.start - chunk->bytes.data);
            metadata_end = at;
        } else if (event.type_id == CHECKPOINT) {
            bool ends_flush = open_checkpoint(&event.payload).ends_flush;
            end = ends_flush || !has_flushed ? at : end;
            has_flushed |= ends_flush;
        }
    }
    if (end && metadata_end)
        chunk->bytes = fw_slice_between(chunk->bytes.data, MAX(end, metadata_end));
    return end && metadata_end;
}

static bool read_checkpoint(fw_jfr_chunk *chunk, fw_jfr_cursor cursor)
{
    open_checkpoint(&cursor);
    for (size_t pools = fw_jfr_count(&cursor); pools > 0 && !cursor.has_failed; pools--) {
        const fw_jfr_type *type = fw_jfr_type_of(&chunk->types, fw_jfr_varint(&cursor));
        for (size_t left = fw_jfr_count(&cursor); left > 0 && !cursor.has_failed; left--) {
            if (!type)
                return false;
            read_constant(chunk, type, &cursor);
        }
    }
    return !cursor.has_failed;
}

/* Constants are written after the events that use them, so they take a pass of their own. */
static void survey_events(fw_jfr_chunk *chunk)
{
    const fw_jfr_type *setting = fw_jfr_type_named(&chunk->types, "jdk.ActiveSetting");
    chunk->has_events = FW_POOL_ZEROS(chunk->pool, bool, chunk->types.types->len);
    const char *at = chunk->bytes.data + FW_JFR_HEADER_SIZE;
    while (at < fw_slice_end(chunk->bytes)) {
        fw_jfr_event event;
        if (!fw_jfr_take_event(chunk, &at, &event)) {
            fw_jfr_repair(chunk,
                          "an event of impossible size is left out, with all up to the next pool "
                          "of constants",
                          at);
            at = fw_jfr_next_checkpoint(chunk, at);
            continue;
        }
        if (event.type_id == CHECKPOINT && !read_checkpoint(chunk, event.payload))
            fw_jfr_repair(chunk, "a pool of constants that does not match its type is cut short",
                          event.start);

        const fw_jfr_type *type = fw_jfr_type_of(&chunk->types, event.type_id);
        if (type)
            chunk->has_events[type->position] = true;
        if (type && type == setting)
            g_array_append_val(chunk->settings, event);
    }
}

static bool read_types(fw_jfr_chunk *chunk)
{
    const fw_jfr_header *header = &chunk->header;
    if (header->metadata < FW_JFR_HEADER_SIZE || header->metadata >= chunk->bytes.size ||
        header->ticks_per_second == 0)
        return fw_jfr_repair(chunk, FW_JFR_BAD_HEADER, chunk->bytes.data);

    const char *start = chunk->bytes.data + header->metadata;
    const char *at = start;
    fw_jfr_event event;
    if (!fw_jfr_take_event(chunk, &at, &event) || event.type_id != METADATA ||
        !fw_jfr_types_read(&chunk->types, event.payload))
        return fw_jfr_repair(chunk, "a chunk whose metadata cannot be read is left out", start);
    chunk->string_type = fw_jfr_type_named(&chunk->types, "java.lang.String");
    return true;
}

/* Whether a value of `type` starts with a string, written in place. */
static bool is_text(const fw_jfr_type *type)
{
    if (type->encoding != FW_JFR_STRUCT)
        return type->encoding == FW_JFR_STRING;
    return type->field_count > 0 && type->fields[0].encoding == FW_JFR_STRING &&
           !type->fields[0].is_array;
}

static fw_slice decode_text(const fw_jfr_chunk *chunk, const char *start, GString *buffer)
{
    g_string_truncate(buffer, 0);
    if (start) {
        fw_jfr_cursor cursor = fw_jfr_cursor_at(chunk, start);
        uint64_t key;
        if (fw_jfr_take_string_key(&cursor, &key))
            start = locate(chunk, chunk->string_type, key);
    }
    /* Enough to be past the limit on names, and so be cut with a warning, however it shrinks. */
    if (start)
        fw_jfr_peek_string(fw_jfr_cursor_at(chunk, start), 2 * FW_MAX_NAME, buffer);
    return fw_slice_of_buffer(buffer);
}

/* The JDK's own recorder does not see into the kernel. */
static bool knows_kernel_frames(const fw_jfr_chunk *chunk)
{
    const fw_jfr_type *type = fw_jfr_type_named(&chunk->types, "jdk.types.FrameType");
    if (!type || !is_text(type))
        return false;
    g_autoptr(GString) buffer = g_string_new(NULL);
    for (unsigned i = 0; i < chunk->constants->len; i++) {
        constant each = g_array_index(chunk->constants, constant, i);
        if (each.type == type->position &&
            fw_slice_is(decode_text(chunk, chunk->bytes.data + each.offset, buffer), "Kernel"))
            return true;
    }
    return false;
}

static bool has_stack_traces(const fw_jfr_chunk *chunk)
{
    const fw_jfr_type *type = fw_jfr_type_named(&chunk->types, "jdk.types.StackTrace");
    for (unsigned i = 0; type && i < chunk->constants->len; i++)
        if (g_array_index(chunk->constants, constant, i).type == type->position)
            return true;
    return false;
}

static bool read_chunk(fw_jfr_chunk *chunk)
{
    bool is_cut = chunk->bytes.size < chunk->header.size;
    if (is_cut && !end_at_last_flush(chunk))
        return fw_jfr_repair(chunk, FW_JFR_CHUNK_LOST, chunk->bytes.data);
    if (!read_types(chunk))
        return false;
    list_checkpoints(chunk);
    survey_events(chunk);
    if (is_cut && !has_stack_traces(chunk))
        return fw_jfr_repair(chunk, FW_JFR_CHUNK_LOST, chunk->bytes.data);
    if (is_cut)
        fw_jfr_repair(chunk, "a chunk that is truncated lacks its last events", chunk->bytes.data);
    return true;
}

fw_jfr_chunk *fw_jfr_chunk_new(fw_pool *pool, fw_log *log, uint64_t offset, fw_slice bytes)
{
    fw_jfr_chunk *chunk = FW_POOL_NEW(
        pool, fw_jfr_chunk, .pool = pool, .log = log, .by_key = fw_index_new(pool),
        .offset = offset, .bytes = bytes, .header = fw_jfr_header_of(bytes),
        .types = fw_jfr_types_empty(pool), .checkpoints = fw_pool_array(pool, sizeof(uint64_t)),
        .constants = fw_pool_array(pool, sizeof(constant)),
        .settings = fw_pool_array(pool, sizeof(fw_jfr_event)));
    if (!read_chunk(chunk))
        return NULL;
    chunk->is_from_async_profiler = knows_kernel_frames(chunk);
    return chunk;
}

bool fw_jfr_follow(const fw_jfr_chunk *chunk, const fw_jfr_record *from, fw_jfr_slot slot,
                   fw_jfr_record *to)
{
    const fw_jfr_field *field = from->type->slots[slot];
    if (!field || field->encoding != FW_JFR_KEY || field->is_array)
        return false;
    const char *start = locate_slot(chunk, from, slot);
    if (!start)
        return false;
    fw_jfr_cursor cursor = fw_jfr_cursor_at(chunk, start);
    fw_jfr_read_record(&cursor, field->type, to);
    return !cursor.has_failed;
}

fw_slice fw_jfr_text(const fw_jfr_chunk *chunk, const fw_jfr_record *from, fw_jfr_slot slot,
                     GString *buffer)
{
    const fw_jfr_field *field = from->type->slots[slot];
    const char *start = NULL;
    if (field && field->type && !field->is_array && is_text(field->type))
        start = field->encoding == FW_JFR_KEY ? locate_slot(chunk, from, slot)
                                              : from->values[slot].start;
    return decode_text(chunk, start, buffer);
}
