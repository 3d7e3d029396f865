/* The cursor's inside: yajl pushes tokens into a queue, one chunk of input at a time. */
#pragma once

#include "read/syntax/json/invalid.h"
#include "read/syntax/json/type.h"

#define FW_DIGITS_IN_AN_INT 9

typedef struct token {
    fw_slice text; /* in the chunk, or in `copies` */
    fw_json_type type;
    int small;    /* its value, if it is a small whole number that has been read already; else -1 */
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
    struct yajl_handle_t *parser;
    size_t depth;
    GByteArray *containers; /* fw_json_type: of the first `depth`, which are open */
    size_t outer_depth;     /* so many of them were opened before `parser` started */
    ending ending;          /* what awaits once the queue is empty */
    bool is_stopped;        /* the reader has been told FW_JSON_END too early */
    bool has_taken_key;     /* and not yet its value */

    token *queue;
    size_t next, count, capacity;
    fw_slice chunk;       /* stays in place, since the source reads only once the queue is empty */
    GStringChunk *copies; /* of texts that yajl had to unescape, or to join across chunks */
    bool has_copies;
    bool follows_comma; /* the last byte taken, other than white space, is one */
    bool awaits_value;  /* after a key, or after an array's bracket or comma */
    fw_json_invalid invalid;
    bool is_in_list; /* the input stands just past a comma in an array of numbers */
    uint64_t chunk_offset, next_offset, offset;
    uint64_t last_token_offset; /* of the last chunk that gave a token */
};

/* Parses until a token is queued. False if none is left, after logging why if that is too early. */
bool fw_json_refill(fw_json *json);

void fw_json_grow_queue(fw_json *json);
