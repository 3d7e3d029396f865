#include "read/syntax/json/cursor.h"
#include "read/syntax/json/state.h"

#include "base/limits.h"

enum {
    CHUNK = 4096,                            /* so that the queue stays in the processor's cache */
    MAX_DEPTH = 2 * FW_MAX_STACK_DEPTH + 16, /* a nested frame is an object in an array */
};

fw_json *fw_json_new_from_text(fw_slice text)
{
    fw_json *json = g_new(fw_json, 1);
    *json = (fw_json){
        .text = text, .tokens.copies = g_string_chunk_new(CHUNK / 8), .mended = g_string_new(NULL)};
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
    fw_tokenizer_free(json->tokenizer);
    g_free(json->tokens.containers);
    g_free(json->tokens.queue);
    g_string_chunk_free(json->tokens.copies);
    g_string_free(json->mended, TRUE);
    g_free(json);
}

void fw_json_reserve(fw_json *json, size_t count)
{
    if (json->tokens.count + count <= json->queue_room)
        return;
    json->queue_room = 2 * json->tokens.count + count;
    json->tokens.queue = g_renew(fw_json_token, json->tokens.queue, json->queue_room);
}

/* Ends after a comma if it can, since that parts no word, number or escape. */
static fw_slice next_chunk(fw_json *json)
{
    fw_slice chunk =
        json->source ? fw_source_peek(json->source, CHUNK) : fw_slice_head(json->text, CHUNK);
    if (chunk.size < CHUNK)
        return chunk;
    size_t size = chunk.size - fw_slice_after_last(chunk, ',').size;
    return fw_slice_head(chunk, size > 0 ? size : fw_json_whole_escapes(chunk));
}

static bool is_in_array(const fw_json *json)
{
    return json->tokens.containers[json->tokens.depth - 1] == FW_JSON_ARRAY;
}

/*
 * The parser cannot go on once it has stopped. It starts anew, and is led to just after a value in
 * the innermost open container. When that closes, the same is done for the next one.
 */
static void resume_after_value(fw_json *json)
{
    const char *opening = is_in_array(json) ? "[null" : "{\"\":null";
    size_t count = json->tokens.count;
    json->tokens.depth--;
    fw_tokenizer_reset(json->tokenizer);
    fw_tokenizer_feed(json->tokenizer, opening, &(size_t){strlen(opening)});
    json->tokens.count = count; /* those tokens are not the input's */
    json->position = (fw_json_position){.mark = '"'};
}

/* Returns the size taken. The token is queued once the value has ended. */
static size_t pass_invalid(fw_json *json, fw_slice chunk)
{
    size_t size = fw_json_pass_invalid(&json->invalid, chunk);
    if (!json->invalid) {
        json->tokens.queue[json->tokens.count++] =
            (fw_json_token){"", 0, FW_JSON_INVALID, -1, (uint32_t)size};
        resume_after_value(json);
    }
    return size;
}

/* Only what follows the last token with a known end has to be looked at. */
static void note_position(fw_json *json, fw_slice taken)
{
    size_t known = json->tokens.count > 0 ? json->tokens.queue[json->tokens.count - 1].end : 0;
    fw_json_position from = known > 0 ? (fw_json_position){.mark = '"'} : json->position;
    json->position = fw_json_advance(from, fw_slice_from(taken, MIN(known, taken.size)));
}

/*
 * Half of a V8 profile is lists of small whole numbers, which this queues at twice the parser's
 * speed. It goes from one comma to another, so the parser's state still holds. Returns the size.
 */
static size_t queue_small_numbers(fw_json *json, fw_slice chunk)
{
    const size_t most_digits = 9;
    fw_json_token *token = json->tokens.queue + json->tokens.count;
    uint32_t start = 0, number = 0;
    for (uint32_t at = 0; at < chunk.size; at++) {
        uint32_t digit = (uint32_t)(chunk.data[at] - '0'), size = at - start;
        if (digit <= 9) {
            number = 10 * number + digit;
            continue;
        }
        if (chunk.data[at] != ',' || size == 0 || size > most_digits ||
            (size > 1 && chunk.data[start] == '0'))
            break;
        *token++ = (fw_json_token){chunk.data + start, size, FW_JSON_NUMBER, (int)number, at};
        start = at + 1;
        number = 0;
    }
    json->tokens.count = (size_t)(token - json->tokens.queue);
    return start;
}

static bool is_between_items(const fw_json *json)
{
    return json->position.mark == ',' && json->position.place == FW_IN_NOTHING &&
           json->tokens.depth > 0 && is_in_array(json);
}

/* Returns the size taken. */
static size_t tokenize(fw_json *json, fw_slice chunk)
{
    size_t numbers = is_between_items(json) ? queue_small_numbers(json, chunk) : 0;
    if (numbers > 0)
        return numbers;

    size_t size = chunk.size;
    fw_tokenizer_stop stop = fw_tokenizer_feed(json->tokenizer, chunk.data, &size);
    note_position(json, fw_slice_head(chunk, size));
    if (stop == FW_STOP_AT_DEPTH) {
        fw_tokenizer_reset(json->tokenizer);
    } else if (stop == FW_STOP_COMPLETE && json->tokens.depth > 0) {
        resume_after_value(json);
    } else if (stop == FW_STOP_COMPLETE) {
        size = fw_slice_trim_end(fw_slice_head(chunk, size)).size;
        json->tokens.queue[json->tokens.count - (json->tokens.count > 0)].end = (uint32_t)size;
        json->ending = COMPLETE;
    } else if (stop != FW_STOP_AT_END) {
        json->position.last = (char)(stop == FW_STOP_AT_NUMBER ? 'e' : json->position.last);
        if (json->tokens.depth > 0 && size < chunk.size)
            json->invalid = fw_json_invalid_at(json->position, chunk.data[size], is_in_array(json));
        json->ending = json->invalid ? NOT_YET : MALFORMED;
    }
    return size;
}

static void make_room(fw_json *json, size_t size)
{
    const size_t spare = 8; /* for resuming */
    fw_json_tokens *tokens = &json->tokens;
    if (tokens->has_copies)
        g_string_chunk_clear(tokens->copies);
    tokens->has_copies = false;
    json->next = tokens->count = 0;
    fw_json_reserve(json, size + spare);
    if (tokens->depth + size + spare > json->container_room) {
        json->container_room = 2 * tokens->depth + size + spare;
        tokens->containers = g_realloc(tokens->containers, json->container_room);
    }
    json->tokenizer = json->tokenizer ? json->tokenizer : fw_tokenizer_new(tokens);
}

static void parse_chunk(fw_json *json)
{
    fw_slice chunk = next_chunk(json);
    make_room(json, chunk.size);
    json->chunk_offset = json->next_offset;
    if (chunk.size == 0) {
        json->ending = CUT_OFF;
        return;
    }
    size_t used = json->invalid ? pass_invalid(json, chunk)
                                : tokenize(json, fw_json_mend_surrogates(chunk, json->mended));
    json->next_offset += used;
    if (json->source)
        fw_source_consume(json->source, used);
    else
        json->text = fw_slice_from(json->text, used);

    if (json->tokens.count > 0)
        json->last_token_offset = json->next_offset;
    if (json->ending == NOT_YET && json->tokens.depth > MAX_DEPTH)
        json->ending = TOO_DEEP;
    if (json->ending == NOT_YET && json->next_offset - json->last_token_offset > FW_MAX_LINE)
        json->ending = TOO_LONG;
}

/* Tells why there is no more, now that the reader has asked for it. */
static void stop(fw_json *json)
{
    json->offset = json->next_offset;
    if (json->ending == MALFORMED)
        fw_json_fail(json, "the JSON is damaged here; record or copy it again");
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
    while (json->next == json->tokens.count) {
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
    while (json->next == json->tokens.count && json->ending == NOT_YET)
        parse_chunk(json);
    if (json->next == json->tokens.count && json->tokens.depth == 1 && json->ending == CUT_OFF)
        json->ending = COMPLETE;
    return fw_json_next_item(json);
}
