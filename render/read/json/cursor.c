/* yajl pushes tokens at us; they wait in a queue, one chunk of input at a time, to be pulled. */
#include "read/json/cursor.h"

#include "base/limits.h"

#include <yajl/yajl_parse.h>

enum {
    CHUNK = 4096,                            /* so that the queue stays in the processor's cache */
    MAX_DEPTH = 2 * FW_MAX_STACK_DEPTH + 16, /* a nested frame is an object in an array */
};

typedef struct token {
    fw_slice text; /* in the chunk, or in `copies` */
    fw_json_type type;
    uint32_t end; /* in the chunk */
} token;

typedef enum ending {
    NOT_YET,
    COMPLETE,
    CUT_OFF,
    MALFORMED,
    TOO_DEEP,
    TOO_LONG,
} ending;

struct fw_json {
    fw_source *source; /* NULL when reading `text` */
    fw_slice text;
    yajl_handle parser;
    size_t depth;
    ending ending;   /* what awaits once the queue is empty */
    bool is_stopped; /* the reader has been told FW_JSON_END too early */

    token *queue;
    size_t next, count, capacity;
    fw_slice chunk;       /* stays in place, since the source reads only once the queue is empty */
    GStringChunk *copies; /* of texts that yajl had to unescape, or to join across chunks */
    bool has_copies;
    uint64_t chunk_offset, next_offset, offset;
    uint64_t last_token_offset; /* of the last chunk that gave a token */
};

G_GNUC_NO_INLINE static void grow_queue(fw_json *json)
{
    json->capacity = 2 * json->capacity + 64;
    json->queue = g_renew(token, json->queue, json->capacity);
}

/* Returns whether yajl is to go on. */
static inline int enqueue(fw_json *json, fw_json_type type, fw_slice text, size_t end)
{
    if (G_UNLIKELY(json->count == json->capacity))
        grow_queue(json);
    json->queue[json->count++] = (token){text, type, (uint32_t)end};
    if (G_LIKELY(json->depth > 0 && json->depth <= MAX_DEPTH))
        return true;
    json->ending = json->depth == 0 ? COMPLETE : TOO_DEEP;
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

static int on_object(void *json)
{
    ((fw_json *)json)->depth++;
    return push(json, FW_JSON_OBJECT, "", 0);
}

static int on_array(void *json)
{
    ((fw_json *)json)->depth++;
    return push(json, FW_JSON_ARRAY, "", 0);
}

static int on_close(void *json)
{
    ((fw_json *)json)->depth--;
    return push(json, FW_JSON_CLOSE, "", 0);
}

fw_json *fw_json_new_from_text(fw_slice text)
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
    fw_json *json = g_new(fw_json, 1);
    *json = (fw_json){
        .text = text,
        .parser = yajl_alloc(&callbacks, NULL, json),
        .copies = g_string_chunk_new(CHUNK / 8),
    };
    yajl_config(json->parser, yajl_dont_validate_strings, 1); /* readers repair what they keep */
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
    size_t size = MAX(CHUNK, pending);
    fw_slice chunk =
        json->source ? fw_source_peek(json->source, size) : fw_slice_head(json->text, size);
    return chunk;
}

static void parse_chunk(fw_json *json)
{
    fw_slice chunk = next_chunk(json);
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

    yajl_status status = yajl_parse(json->parser, (const unsigned char *)chunk.data, chunk.size);
    size_t used = status == yajl_status_ok ? chunk.size : yajl_get_bytes_consumed(json->parser);
    json->next_offset += used;
    if (json->source)
        fw_source_consume(json->source, used);
    else
        json->text = fw_slice_from(json->text, used);

    if (json->count > 0)
        json->last_token_offset = json->next_offset;
    if (status == yajl_status_error)
        json->ending = MALFORMED;
    else if (json->next_offset - json->last_token_offset > FW_MAX_LINE)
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

/* Parses until a token is queued. False if none is left. */
G_GNUC_NO_INLINE static bool refill(fw_json *json)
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

static inline fw_json_type peek(fw_json *json)
{
    if (G_UNLIKELY(json->is_stopped || (json->source && json->source->log->error)))
        return FW_JSON_END;
    return G_LIKELY(json->next < json->count) || refill(json) ? json->queue[json->next].type
                                                              : FW_JSON_END;
}

/* Takes the token that peek() has just found. */
static inline fw_slice pop(fw_json *json)
{
    const token *taken = &json->queue[json->next++];
    json->offset = json->chunk_offset + taken->end;
    return taken->text;
}

fw_json_type fw_json_peek(fw_json *json)
{
    return peek(json);
}

fw_slice fw_json_take(fw_json *json)
{
    return peek(json) == FW_JSON_END ? fw_slice_of("") : pop(json);
}

/* Takes a value that is not of the `wanted` type, which is a failure unless it is absent. */
static bool refuse(fw_json *json, const char *wanted)
{
    fw_json_type type = fw_json_peek(json);
    fw_json_take(json);
    if (type != FW_JSON_NULL && type != FW_JSON_END)
        fw_json_fail(json, "expected %s here; the file is damaged, or not of this format", wanted);
    return false;
}

static bool take_if(fw_json *json, fw_json_type type)
{
    bool found = peek(json) == type;
    if (found)
        pop(json);
    return found;
}

bool fw_json_enter_object(fw_json *json)
{
    return take_if(json, FW_JSON_OBJECT) || refuse(json, "an object");
}

bool fw_json_enter_array(fw_json *json)
{
    return take_if(json, FW_JSON_ARRAY) || refuse(json, "an array");
}

bool fw_json_next_item(fw_json *json)
{
    fw_json_type type = peek(json);
    if (type == FW_JSON_CLOSE)
        pop(json);
    return type != FW_JSON_CLOSE && type != FW_JSON_END;
}

bool fw_json_next_key(fw_json *json, fw_slice *key)
{
    fw_json_type type = peek(json);
    *key = type == FW_JSON_END ? fw_slice_of("") : pop(json);
    return type == FW_JSON_KEY;
}

fw_slice fw_json_string(fw_json *json)
{
    fw_json_type type = peek(json);
    if (type == FW_JSON_STRING || type == FW_JSON_NUMBER)
        return pop(json);
    refuse(json, "a string");
    return fw_slice_of("");
}

/* Nearly all numbers are small and whole. One pass reads those; -1 means that this is not one. */
static inline int small_number(fw_slice text)
{
    enum {
        DIGITS_IN_AN_INT = 9
    };
    if (text.size == 0 || text.size > DIGITS_IN_AN_INT)
        return -1;
    int number = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] < '0' || text.data[i] > '9')
            return -1;
        number = number * 10 + (text.data[i] - '0');
    }
    return number;
}

G_GNUC_NO_INLINE static double any_number(fw_json *json, fw_slice text, double if_bad)
{
    bool is_negative = fw_slice_strip_prefix(&text, "-");
    double number = 0;
    if (fw_slice_to_number(text, &number))
        return is_negative ? -number : number;
    fw_json_fail(json, "expected a finite number here; the file is damaged");
    return if_bad;
}

double fw_json_number(fw_json *json, double if_absent)
{
    fw_json_type type = peek(json);
    if (type != FW_JSON_NUMBER && type != FW_JSON_STRING) {
        refuse(json, "a number");
        return if_absent;
    }
    fw_slice text = pop(json);
    int small = small_number(text);
    return small >= 0 ? small : any_number(json, text, if_absent);
}

size_t fw_json_small_numbers(fw_json *json, uint32_t *numbers, size_t room)
{
    if (peek(json) != FW_JSON_NUMBER)
        return 0;
    const token *tokens = &json->queue[json->next];
    size_t most = MIN(room, json->count - json->next);
    size_t count = 0;
    for (; count < most && tokens[count].type == FW_JSON_NUMBER; count++) {
        int number = small_number(tokens[count].text);
        if (number < 0)
            break;
        numbers[count] = (uint32_t)number;
    }
    if (count > 0) {
        json->next += count - 1;
        pop(json);
    }
    return count;
}

void fw_json_skip(fw_json *json)
{
    size_t depth = 0;
    do {
        fw_json_type type = peek(json);
        if (type == FW_JSON_END)
            return;
        pop(json);
        depth += type == FW_JSON_OBJECT || type == FW_JSON_ARRAY;
        depth -= type == FW_JSON_CLOSE && depth > 0;
    } while (depth > 0);
}

bool fw_json_is_whole(const fw_json *json)
{
    return !json->is_stopped && !(json->source && json->source->log->error);
}

uint64_t fw_json_offset(const fw_json *json)
{
    return json->offset;
}

bool fw_json_fail(fw_json *json, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    if (json->source)
        fw_log_fail(json->source->log, 0, "byte %" G_GUINT64_FORMAT ": %s", json->offset, message);
    json->is_stopped = true;
    return false;
}

void fw_json_expect_end(fw_json *json)
{
    fw_source *source = json->source;
    for (fw_slice rest;
         fw_json_is_whole(json) && (rest = fw_source_peek(source, CHUNK)).size > 0;) {
        if (fw_slice_trim(rest).size > 0) {
            fw_log_warn(source->log, 0,
                        "ignored what follows the JSON at byte %" G_GUINT64_FORMAT
                        "; give several profiles as separate files",
                        json->offset);
            return;
        }
        fw_source_consume(source, rest.size);
    }
}
