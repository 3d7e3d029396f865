/* The cursor's inside: the tokenizer fills a queue, one chunk of input at a time. */
#pragma once

#include "read/sources/source.h"
#include "read/syntax/json/invalid.h"
#include "read/syntax/json/tokenizer.h"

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
    fw_tokenizer *tokenizer; /* NULL until there is something to parse */
    /* Their texts stay in place, since the source reads on only once all are taken. */
    fw_json_tokens tokens;
    size_t next;
    size_t queue_room, container_room;
    GString *mended; /* the chunk, if it had to be changed */

    ending ending;      /* what awaits once the queue is empty */
    bool is_stopped;    /* the reader has been told FW_JSON_END too early */
    bool has_taken_key; /* and not yet its value */

    fw_json_position position; /* at `next_offset` */
    fw_json_place invalid;     /* if an invalid value is being passed over */
    uint64_t chunk_offset, next_offset, offset;
    uint64_t last_token_offset; /* of the last chunk that gave a token */
};

/* Parses until a token is queued. False if none is left, after logging why if that is too early. */
bool fw_json_refill(fw_json *json);

/* Makes room in the queue for so many more tokens. */
void fw_json_reserve(fw_json *json, size_t count);
