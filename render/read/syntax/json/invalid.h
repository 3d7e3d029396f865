/*
 * Getting past a value that JSON forbids: a word such as NaN, or a badly escaped string. The parser
 * only stops there, so these tell what it stopped in, and where that ends.
 */
#pragma once

#include "base/slice.h"

typedef enum fw_json_place {
    FW_IN_NOTHING,
    FW_IN_WORD,
    FW_IN_STRING,
    FW_IN_ESCAPE, /* in a string, just past a backslash */
} fw_json_place;

/* Where some text ends. */
typedef struct fw_json_position {
    fw_json_place place;
    char mark; /* the punctuation before this word or string; '"' after a whole value */
    char word[sizeof "false"]; /* the start of the word, if it is in one */
    char last;
} fw_json_position;

fw_json_position fw_json_advance(fw_json_position at, fw_slice text);

/*
 * The kind of invalid value that the parser has stopped in, before the byte `next`. FW_IN_NOTHING
 * if no value may stand there, and so the structure is at fault.
 */
fw_json_place fw_json_invalid_at(fw_json_position at, char next, bool is_in_array);

/* Returns how much of `text` belongs to the value. At its end, `place` becomes FW_IN_NOTHING. */
size_t fw_json_pass_invalid(fw_json_place *place, fw_slice text);

/* The size of the longest start of `text` that surely ends inside no escape or pair of them. */
size_t fw_json_whole_escapes(fw_slice text);

/* JavaScript may write half of a surrogate pair. Makes each `\ufffd`, in `copy` if there is any. */
fw_slice fw_json_mend_surrogates(fw_slice text, GString *copy);
