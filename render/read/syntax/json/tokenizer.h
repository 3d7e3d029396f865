/* Boost.JSON's streaming parser, as a C interface: a chunk of text in, its tokens out. */
#pragma once

#include "read/syntax/json/type.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

G_BEGIN_DECLS

typedef struct fw_json_token {
    const char *text; /* in the chunk, or in `copies` */
    uint32_t size;
    fw_json_type type;
    int small;    /* its value, if it is a whole number from 0 to 999,999,999; else -1 */
    uint32_t end; /* in the chunk. One without a text there has that of the token before it */
} fw_json_token;

/* Both arrays must have room for one more than the chunk has bytes. */
typedef struct fw_json_tokens {
    fw_json_token *queue;
    size_t count;
    uint8_t *containers; /* fw_json_type: those that are open */
    size_t depth;
    GStringChunk *copies; /* of texts that had escapes, or lay in several chunks */
    bool has_copies;
} fw_json_tokens;

typedef enum fw_tokenizer_stop {
    FW_STOP_AT_END,    /* of the chunk */
    FW_STOP_COMPLETE,  /* after the value, and any white space */
    FW_STOP_AT_DEPTH,  /* before a bracket: the parser recurses, and so may not go deep */
    FW_STOP_AT_NUMBER, /* one with too long an exponent */
    FW_STOP_AT_FAULT,
} fw_tokenizer_stop;

typedef struct fw_tokenizer fw_tokenizer;

fw_tokenizer *fw_tokenizer_new(fw_json_tokens *tokens);
void fw_tokenizer_free(fw_tokenizer *tokenizer);

/* Makes it await a new value, as it must after any stop but the chunk's end. */
void fw_tokenizer_reset(fw_tokenizer *tokenizer);

/* Adds the tokens that end in the chunk, and sets `*size` to how much of it was taken. */
fw_tokenizer_stop fw_tokenizer_feed(fw_tokenizer *tokenizer, const char *chunk, size_t *size);

G_END_DECLS
