/* A holder is a cursor whose queue is filled once, from another cursor, and never by its parser. */
#include "read/sources/memory_limit.h"
#include "read/syntax/json/cursor.h"
#include "read/syntax/json/state.h"

fw_json *fw_json_new_holder(const fw_json *json)
{
    fw_json *holder = fw_json_new_from_text((fw_slice){0});
    holder->source = json->source;
    holder->ending = COMPLETE;
    return holder;
}

void fw_json_release(fw_json *holder)
{
    if (holder->tokens.count > 0)
        g_string_chunk_clear(holder->tokens.copies);
    holder->next = holder->tokens.count = 0;
    holder->has_taken_key = false;
}

static void keep(fw_json *holder, fw_json_type type, fw_slice text, uint64_t offset)
{
    fw_json_tokens *tokens = &holder->tokens;
    fw_json_reserve(holder, 1);
    tokens->queue[tokens->count++] =
        (fw_json_token){g_string_chunk_insert_len(tokens->copies, text.data, (gssize)text.size),
                        (uint32_t)text.size, type, -1, (uint32_t)(offset - holder->chunk_offset)};
}

bool fw_json_may_hold(fw_json *json, size_t size)
{
    return fw_held_fits(json->source->log, size);
}

void fw_json_hold(fw_json *json, fw_json *holder)
{
    fw_json_release(holder);
    holder->offset = holder->chunk_offset = json->offset;
    size_t depth = 0;
    size_t size = 0;
    for (fw_json_type type; (type = fw_json_peek(json)) != FW_JSON_END;) {
        fw_slice text = fw_json_take(json);
        keep(holder, type, text, json->offset);
        depth += type == FW_JSON_OBJECT || type == FW_JSON_ARRAY;
        depth -= type == FW_JSON_CLOSE && depth > 0;
        if (depth == 0)
            return;
        size += sizeof(fw_json_token) + text.size;
        if (!fw_json_may_hold(json, size))
            fw_json_fail(json,
                         "one value needs more than the limit of 2 GiB; record for less time");
    }
}
