#include "read/syntax/json/cursor.h"
#include "read/syntax/json/state.h"

#include "base/limits.h"

#include <yajl/yajl_parse.h>

enum {
    CHUNK = 4096,                            /* so that the queue stays in the processor's cache */
    MAX_DEPTH = 2 * FW_MAX_STACK_DEPTH + 16, /* a nested frame is an object in an array */
};

G_GNUC_NO_INLINE void fw_json_grow_queue(fw_json *json)
{
    json->capacity = 2 * json->capacity + 64;
    json->queue = g_renew(token, json->queue, json->capacity);
}

/* Returns whether yajl is to go on. */
static inline int enqueue(fw_json *json, fw_json_type type, fw_slice text, size_t end)
{
    if (G_UNLIKELY(json->count == json->capacity))
        fw_json_grow_queue(json);
    json->queue[json->count++] = (token){text, type, -1, (uint32_t)end};
    if (G_LIKELY(json->depth > json->outer_depth && json->depth <= MAX_DEPTH))
        return true;
    json->ending = json->depth == json->outer_depth ? COMPLETE : TOO_DEEP;
    return false;
}

/* `text` must outlive the token. */
static int push(fw_json *json, fw_json_type type, const char *text, size_t size)
{
    return enqueue(json, type, (fw_slice){text, size}, yajl_get_bytes_consumed(json->parser));
}

G_GNUC_NO_INLINE static int push_copy(fw_json *json, fw_json_type type, const char *text,
                                      size_t size)
{
    json->has_copies = true;
    return push(json, type, g_string_chunk_insert_len(json->copies, text, (gssize)size), size);
}

/* Most texts lie in the chunk as they are, and so need no copy and tell where their token ends. */
static inline int push_text(fw_json *json, fw_json_type type, const char *text, size_t size)
{
    size_t start = (uintptr_t)text - (uintptr_t)json->chunk.data;
    if (G_UNLIKELY(start >= json->chunk.size))
        return push_copy(json, type, text, size);
    size_t closing_quote = type != FW_JSON_NUMBER;
    return enqueue(json, type, (fw_slice){text, size}, start + size + closing_quote);
}

static int on_null(void *json)
{
    return push(json, FW_JSON_NULL, "", 0);
}

static int on_boolean(void *json, int value)
{
    const char *text = value ? "true" : "false";
    return push(json, FW_JSON_BOOLEAN, text, strlen(text));
}

static int on_number(void *json, const char *text, size_t size)
{
    return push_text(json, FW_JSON_NUMBER, text, size);
}

static int on_string(void *json, const unsigned char *text, size_t size)
{
    return push_text(json, FW_JSON_STRING, (const char *)text, size);
}

static int on_key(void *json, const unsigned char *text, size_t size)
{
    return push_text(json, FW_JSON_KEY, (const char *)text, size);
}

static inline int open_container(fw_json *json, fw_json_type type)
{
    if (G_UNLIKELY(json->depth == json->containers->len))
        g_byte_array_set_size(json->containers, json->containers->len + 1);
    json->containers->data[json->depth++] = (guint8)type;
    return push(json, type, "", 0);
}

static int on_object(void *json)
{
    return open_container(json, FW_JSON_OBJECT);
}

static int on_array(void *json)
{
    return open_container(json, FW_JSON_ARRAY);
}

static int on_close(void *json)
{
    ((fw_json *)json)->depth--;
    return push(json, FW_JSON_CLOSE, "", 0);
}

static void start_parser(fw_json *json)
{
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_close,
        .yajl_start_array = on_array,
        .yajl_end_array = on_close,
    };
    json->parser = yajl_alloc(&callbacks, NULL, json);
    yajl_config(json->parser, yajl_dont_validate_strings, 1); /* readers repair what they keep */
}

/*
 * yajl cannot go on after an error. A new parser is led to just after a value in the innermost open
 * container. When that closes, the same is done for the next one, so depth adds nothing to the
 * cost.
 */
static void restart_parser(fw_json *json)
{
    yajl_free(json->parser);
    start_parser(json);
    json->outer_depth = --json->depth;
    json->ending = NOT_YET;

    bool is_array = json->containers->data[json->depth] == FW_JSON_ARRAY;
    const char *opening = is_array ? "[null" : "{\"\":null";
    size_t count = json->count;
    yajl_parse(json->parser, (const unsigned char *)opening, strlen(opening));
    json->count = count; /* those tokens are not the input's */
}

fw_json *fw_json_new_from_text(fw_slice text)
{
    fw_json *json = g_new(fw_json, 1);
    *json = (fw_json){
        .text = text,
        .containers = g_byte_array_new(),
        .copies = g_string_chunk_new(CHUNK / 8),
    };
    start_parser(json);
    return json;
}

fw_json *fw_json_new(fw_source *source)
{
    fw_json *json = fw_json_new_from_text((fw_slice){0});
    json->source = source;
    json->offset = json->next_offset = json->last_token_offset = fw_source_offset(source);
    return json;
}

void fw_json_free(fw_json *json)
{
    if (!json)
        return;
    yajl_free(json->parser);
    g_byte_array_unref(json->containers);
    g_free(json->queue);
    g_string_chunk_free(json->copies);
    g_free(json);
}

/*
 * yajl scans an unfinished token again from its start with each chunk. Doubling the chunks inside a
 * long string keeps that from being quadratic.
 */
static fw_slice next_chunk(fw_json *json)
{
    size_t pending = json->next_offset - json->last_token_offset;
    size_t size = MAX(CHUNK, MIN(pending, FW_MAX_LINE - pending));
    return json->source ? fw_source_peek(json->source, size) : fw_slice_head(json->text, size);
}

static bool ends_in_numbers(const fw_json *json)
{
    return json->count >= 2 && json->queue[json->count - 1].type == FW_JSON_NUMBER &&
           json->queue[json->count - 2].type == FW_JSON_NUMBER;
}

/*
 * Queues "12,345," and the like without yajl, whose state is the same after any comma of an array.
 * Lists of samples are most of a profile's tokens. Returns the size taken.
 */
static size_t queue_whole_numbers(fw_json *json)
{
    const char *text = json->chunk.data;
    size_t size = json->chunk.size;
    size_t taken = 0;
    for (size_t at = 0; at < size; at++) {
        size_t start = at + (text[at] == ' ');
        unsigned number = 0;
        for (at = start; at < size && text[at] >= '0' && text[at] <= '9'; at++)
            number = number * 10 + (unsigned)(text[at] - '0');
        if (at == start || at >= size || text[at] != ',')
            break;
        enqueue(json, FW_JSON_NUMBER, (fw_slice){text + start, at - start}, at);
        json->queue[json->count - 1].small = at - start <= FW_DIGITS_IN_AN_INT ? (int)number : -1;
        taken = at + 1;
    }
    return taken;
}

/* Whether the input ends in a comma and white space, once `taken` is added to it. */
static bool ends_in_comma(const fw_json *json, fw_slice taken)
{
    taken = fw_slice_trim_end(taken);
    return taken.size > 0 ? fw_slice_ends(taken, ",") : json->follows_comma;
}

/* To be called when yajl has taken `size` bytes of the chunk. */
static void note_what_is_awaited(fw_json *json, size_t size)
{
    fw_slice tail = fw_slice_head(json->chunk, size);
    if (json->count > 0) {
        const token *last = &json->queue[json->count - 1];
        json->awaits_value = last->type == FW_JSON_KEY || last->type == FW_JSON_ARRAY;
        tail = fw_slice_from(tail, MIN(last->end, tail.size));
    }
    if (json->depth > 0 && json->containers->data[json->depth - 1] == FW_JSON_ARRAY)
        json->awaits_value |= memchr(tail.data, ',', tail.size) != NULL;
}

static fw_json_invalid invalid_value_met(const fw_json *json)
{
    unsigned char *cause = yajl_get_error(json->parser, 0, NULL, 0);
    fw_json_invalid invalid = fw_json_invalid_of((const char *)cause);
    yajl_free_error(json->parser, cause);
    return invalid;
}

/* Returns the size taken. The token is queued once the value has ended. */
static size_t queue_invalid(fw_json *json)
{
    size_t size = fw_json_pass_invalid(&json->invalid, json->chunk);
    if (!json->invalid)
        enqueue(json, FW_JSON_INVALID, fw_slice_of(""), size);
    json->awaits_value = false;
    return size;
}

/* Whether yajl has failed on a closing bracket after a comma, `size` bytes into the chunk. */
static bool has_met_trailing_comma(const fw_json *json, size_t size)
{
    fw_slice parsed = fw_slice_head(json->chunk, size);
    return (fw_slice_strip_suffix(&parsed, "]") || fw_slice_strip_suffix(&parsed, "}")) &&
           ends_in_comma(json, parsed);
}

/* yajl has stopped inside the chunk. Goes on if that is possible, and returns the size taken. */
static size_t resume(fw_json *json)
{
    size_t size = yajl_get_bytes_consumed(json->parser);
    note_what_is_awaited(json, size);
    fw_json_invalid invalid = json->ending == MALFORMED ? invalid_value_met(json) : FW_INVALID_NONE;
    bool has_comma = json->ending == MALFORMED && !invalid && has_met_trailing_comma(json, size);
    json->invalid = json->awaits_value ? invalid : FW_INVALID_NONE;
    if (json->depth > 0 && (has_comma || json->invalid || json->ending == COMPLETE))
        restart_parser(json);
    json->follows_comma = false;
    return size - has_comma; /* the new parser takes the bracket */
}

/* Returns the size taken. In a list it stops at a comma, from which the quicker way can go on. */
static size_t queue_anything(fw_json *json, bool may_be_in_list)
{
    size_t tail = may_be_in_list ? fw_slice_after_last(json->chunk, ',').size : 0;
    json->chunk.size -= tail < json->chunk.size ? tail : 0;
    fw_slice chunk = json->chunk;
    yajl_status status = yajl_parse(json->parser, (const unsigned char *)chunk.data, chunk.size);
    if (status == yajl_status_error)
        json->ending = MALFORMED;
    json->is_in_list = status == yajl_status_ok && ends_in_numbers(json) &&
                       json->queue[json->count - 1].end + 1 == chunk.size &&
                       fw_slice_ends(chunk, ",");
    if (status != yajl_status_ok)
        return resume(json);
    json->follows_comma = ends_in_comma(json, chunk);
    note_what_is_awaited(json, chunk.size);
    return chunk.size;
}

static void parse_chunk(fw_json *json)
{
    fw_slice chunk = next_chunk(json);
    bool may_be_in_list = ends_in_numbers(json);
    if (json->has_copies)
        g_string_chunk_clear(json->copies);
    json->has_copies = false;
    json->chunk = chunk;
    json->next = json->count = 0;
    json->chunk_offset = json->next_offset;
    if (chunk.size == 0) {
        json->ending = CUT_OFF;
        return;
    }

    size_t used = json->is_in_list ? queue_whole_numbers(json) : 0;
    if (json->invalid)
        used = queue_invalid(json);
    else if (used == 0)
        used = queue_anything(json, may_be_in_list);
    json->next_offset += used;
    if (json->source)
        fw_source_consume(json->source, used);
    else
        json->text = fw_slice_from(json->text, used);

    if (json->count > 0)
        json->last_token_offset = json->next_offset;
    if (json->ending == NOT_YET && json->next_offset - json->last_token_offset > FW_MAX_LINE)
        json->ending = TOO_LONG;
}

static void fail_malformed(fw_json *json)
{
    unsigned char *cause = yajl_get_error(json->parser, 0, NULL, 0);
    fw_json_fail(json, "the JSON is damaged (%s); record or copy it again",
                 g_strchomp((char *)cause));
    yajl_free_error(json->parser, cause);
}

/* Tells why there is no more, now that the reader has asked for it. */
static void stop(fw_json *json)
{
    json->offset = json->next_offset;
    if (json->ending == MALFORMED)
        fail_malformed(json);
    else if (json->ending == TOO_DEEP)
        fw_json_fail(json, "the JSON nests past the limit of 100,000 frames; record a lower depth");
    else if (json->ending == TOO_LONG)
        fw_json_fail(json, "a JSON value is past the limit of 64 MiB; is this a profile?");
    else if (json->source && !json->source->truncated)
        fw_log_warn(json->source->log, 0,
                    "the JSON is truncated at byte %" G_GUINT64_FORMAT "; what is complete is used",
                    json->offset);
    json->is_stopped = true;
}

bool fw_json_refill(fw_json *json)
{
    while (json->next == json->count) {
        if (json->ending != NOT_YET) {
            if (json->ending != COMPLETE)
                stop(json);
            return false;
        }
        parse_chunk(json);
    }
    return true;
}

bool fw_json_next_item_if_any(fw_json *json)
{
    while (json->next == json->count && json->ending == NOT_YET)
        parse_chunk(json);
    if (json->next == json->count && json->depth == 1 && json->ending == CUT_OFF)
        json->ending = COMPLETE;
    return fw_json_next_item(json);
}
