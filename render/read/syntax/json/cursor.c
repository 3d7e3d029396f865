#include "read/syntax/json/cursor.h"
#include "read/syntax/json/state.h"

#define NOT_A(type) "a value that should be " type " is taken as absent"

static inline fw_json_type peek(fw_json *json)
{
    if (G_UNLIKELY(json->is_stopped || (json->source && json->source->log->error)))
        return FW_JSON_END;
    return G_LIKELY(json->next < json->tokens.count) || fw_json_refill(json)
               ? json->tokens.queue[json->next].type
               : FW_JSON_END;
}

/* Takes the token that peek() has just found. */
static inline fw_slice pop(fw_json *json)
{
    const fw_json_token *taken = &json->tokens.queue[json->next++];
    json->offset = json->chunk_offset + taken->end;
    json->has_taken_key = taken->type == FW_JSON_KEY;
    return (fw_slice){taken->text, taken->size};
}

fw_json_type fw_json_peek(fw_json *json)
{
    return peek(json);
}

fw_slice fw_json_take(fw_json *json)
{
    return peek(json) == FW_JSON_END ? fw_slice_of("") : pop(json);
}

/* Takes a value that is not of the wanted type. Unless it is absent, that is a repair. */
static bool pass_over(fw_json *json, const char *repair)
{
    fw_json_type type = fw_json_peek(json);
    fw_json_skip(json);
    if (type != FW_JSON_NULL && type != FW_JSON_END)
        fw_json_repair(json, repair);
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
    return take_if(json, FW_JSON_OBJECT) || pass_over(json, NOT_A("an object"));
}

bool fw_json_enter_array(fw_json *json)
{
    return take_if(json, FW_JSON_ARRAY) || pass_over(json, NOT_A("an array"));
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
    if (json->has_taken_key)
        fw_json_skip(json);
    fw_json_type type = peek(json);
    *key = type == FW_JSON_END ? fw_slice_of("") : pop(json);
    return type == FW_JSON_KEY;
}

fw_slice fw_json_string(fw_json *json)
{
    fw_json_type type = peek(json);
    if (type == FW_JSON_STRING || type == FW_JSON_NUMBER)
        return pop(json);
    pass_over(json, NOT_A("a valid string"));
    return fw_slice_of("");
}

G_GNUC_NO_INLINE static double any_number(fw_json *json, fw_slice text, double if_bad)
{
    bool is_negative = fw_slice_strip_prefix(&text, "-");
    double number = 0;
    if (fw_slice_to_number(text, &number))
        return is_negative ? -number : number;
    fw_json_repair(json, NOT_A("a finite number"));
    return if_bad;
}

double fw_json_number(fw_json *json, double if_absent)
{
    fw_json_type type = peek(json);
    if (type != FW_JSON_NUMBER && type != FW_JSON_STRING) {
        pass_over(json, NOT_A("a finite number"));
        return if_absent;
    }
    int small = json->tokens.queue[json->next].small;
    fw_slice text = pop(json);
    return small >= 0 ? small : any_number(json, text, if_absent);
}

size_t fw_json_small_numbers(fw_json *json, uint32_t *numbers, size_t room)
{
    if (peek(json) != FW_JSON_NUMBER)
        return 0;
    const fw_json_token *tokens = &json->tokens.queue[json->next];
    size_t most = MIN(room, json->tokens.count - json->next);
    size_t count = 0;
    for (; count < most && tokens[count].small >= 0; count++)
        numbers[count] = (uint32_t)tokens[count].small;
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

void fw_json_repair(const fw_json *json, const char *repair)
{
    if (json->source && fw_json_is_whole(json))
        fw_log_repair_at_byte(json->source->log, repair, json->offset);
}

void fw_json_expect_end(fw_json *json)
{
    fw_source *source = json->source;
    for (fw_slice rest; fw_json_is_whole(json) && (rest = fw_source_peek(source, 4096)).size > 0;) {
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
