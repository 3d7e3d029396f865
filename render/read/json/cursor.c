/* yajl pushes tokens at us; they wait in a queue, one chunk of input at a time, to be pulled. */
#include "read/json/cursor.h"

#include "base/limits.h"

#include <yajl/yajl_parse.h>

enum {
    CHUNK = 4096,                            /* so that the queue stays in the processor's cache */
    MAX_DEPTH = 2 * FW_MAX_STACK_DEPTH + 16, /* a nested frame is an object in an array */
};

typedef struct token {
    fw_json_type type;
    uint32_t end;   /* in its chunk */
    uint32_t start; /* of its text in `texts` */
    uint32_t size;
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
    char *texts;
    size_t texts_size, texts_capacity;
    uint64_t chunk_offset, next_offset, offset;
    uint64_t last_token_offset; /* of the last chunk that gave a token */
};

static int push(fw_json *json, fw_json_type type, const void *text, size_t size)
{
    if (json->texts_size + size > json->texts_capacity) {
        json->texts_capacity = 2 * (json->texts_size + size);
        json->texts = g_realloc(json->texts, json->texts_capacity);
    }
    if (json->count == json->capacity) {
        json->capacity = 2 * json->capacity + 64;
        json->queue = g_renew(token, json->queue, json->capacity);
    }
    if (size > 0)
        memcpy(json->texts + json->texts_size, text, size);
    json->queue[json->count++] = (token){type, (uint32_t)yajl_get_bytes_consumed(json->parser),
                                         (uint32_t)json->texts_size, (uint32_t)size};
    json->texts_size += size;

    json->depth += type == FW_JSON_OBJECT || type == FW_JSON_ARRAY;
    json->depth -= type == FW_JSON_CLOSE;
    json->ending = json->depth == 0 ? COMPLETE : json->depth > MAX_DEPTH ? TOO_DEEP : NOT_YET;
    return json->ending == NOT_YET;
}

static int on_null(void *json)
{
    return push(json, FW_JSON_NULL, NULL, 0);
}

static int on_boolean(void *json, int value)
{
    const char *text = value ? "true" : "false";
    return push(json, FW_JSON_BOOLEAN, text, strlen(text));
}

static int on_number(void *json, const char *text, size_t size)
{
    return push(json, FW_JSON_NUMBER, text, size);
}

static int on_string(void *json, const unsigned char *text, size_t size)
{
    return push(json, FW_JSON_STRING, text, size);
}

static int on_key(void *json, const unsigned char *text, size_t size)
{
    return push(json, FW_JSON_KEY, text, size);
}

static int on_object(void *json)
{
    return push(json, FW_JSON_OBJECT, NULL, 0);
}

static int on_array(void *json)
{
    return push(json, FW_JSON_ARRAY, NULL, 0);
}

static int on_close(void *json)
{
    return push(json, FW_JSON_CLOSE, NULL, 0);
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
        .texts = g_malloc(CHUNK),
        .texts_capacity = CHUNK,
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
    g_free(json->texts);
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
    json->next = json->count = json->texts_size = 0;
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

fw_json_type fw_json_peek(fw_json *json)
{
    if (G_UNLIKELY(json->is_stopped || (json->source && json->source->log->error)))
        return FW_JSON_END;
    while (G_UNLIKELY(json->next == json->count)) {
        if (json->ending != NOT_YET) {
            if (json->ending != COMPLETE)
                stop(json);
            return FW_JSON_END;
        }
        parse_chunk(json);
    }
    return json->queue[json->next].type;
}

fw_slice fw_json_take(fw_json *json)
{
    if (fw_json_peek(json) == FW_JSON_END)
        return fw_slice_of("");
    token taken = json->queue[json->next++];
    json->offset = json->chunk_offset + taken.end;
    return (fw_slice){json->texts + taken.start, taken.size};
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
    bool found = fw_json_peek(json) == type;
    if (found)
        fw_json_take(json);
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
    return !take_if(json, FW_JSON_CLOSE) && fw_json_peek(json) != FW_JSON_END;
}

bool fw_json_next_key(fw_json *json, fw_slice *key)
{
    bool found = fw_json_peek(json) == FW_JSON_KEY;
    *key = fw_json_take(json);
    return found;
}

fw_slice fw_json_string(fw_json *json)
{
    fw_json_type type = fw_json_peek(json);
    if (type == FW_JSON_STRING || type == FW_JSON_NUMBER)
        return fw_json_take(json);
    refuse(json, "a string");
    return fw_slice_of("");
}

double fw_json_number(fw_json *json, double if_absent)
{
    fw_json_type type = fw_json_peek(json);
    if (type != FW_JSON_NUMBER && type != FW_JSON_STRING) {
        refuse(json, "a number");
        return if_absent;
    }

    fw_slice text = fw_json_take(json);
    bool is_negative = fw_slice_strip_prefix(&text, "-");
    double number = 0;
    if (fw_slice_to_number(text, &number))
        return is_negative ? -number : number;
    fw_json_fail(json, "expected a finite number here; the file is damaged");
    return if_absent;
}

void fw_json_skip(fw_json *json)
{
    size_t depth = 0;
    do {
        fw_json_type type = fw_json_peek(json);
        if (type == FW_JSON_END)
            return;
        fw_json_take(json);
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
