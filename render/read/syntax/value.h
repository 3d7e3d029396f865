/*
 * A document that is held whole, for formats whose parts refer to one another. JSON and the
 * serializers of Python, Ruby and PHP all give the same values, so one reader serves a profile in
 * either of its forms.
 */
#pragma once

#include "base/pool.h"
#include "read/sources/source.h"

typedef enum fw_value_type {
    FW_VALUE_NONE,
    FW_VALUE_NUMBER, /* also true and false, as 1 and 0 */
    FW_VALUE_TEXT,
    FW_VALUE_LIST,
    FW_VALUE_MAP, /* its items are keys and values in turn */
} fw_value_type;

typedef struct fw_value {
    fw_value_type type;
    uint32_t size; /* in bytes or items */
    union {
        double number;
        const char *text;
        const struct fw_value *items;
    };
} fw_value;

/*
 * Each of these reads one value, into `pool`, from where `source` stands. Of an input that is cut
 * it gives what is there, with a warning, and marks the source as truncated. The last three leave
 * their texts in the source's buffer.
 */
fw_value fw_value_read_json(fw_pool *pool, fw_source *source);
fw_value fw_value_read_python(fw_pool *pool, fw_source *source); /* the marshal module's */
fw_value fw_value_read_ruby(fw_pool *pool, fw_source *source);   /* Marshal 4.8 */
fw_value fw_value_read_php(fw_pool *pool, fw_source *source);    /* serialize() */

/* Skips white space, and returns whether another value may follow. */
bool fw_value_follows(fw_source *source);
/* Warns if one does. */
void fw_value_expect_end(fw_source *source);

/* What is absent, or is asked of a value of another type, is FW_VALUE_NONE, empty, NAN or 0. */
fw_value fw_value_get(fw_value map, const char *key);
fw_value fw_value_at(fw_value list, size_t index);
fw_slice fw_value_text(fw_value value);
double fw_value_number(fw_value value); /* also from a text of one */
int fw_value_int(fw_value value);       /* from 0 to INT_MAX, such as a line */

static inline uint32_t fw_value_length(fw_value list)
{
    return list.type == FW_VALUE_LIST ? list.size : 0;
}

static inline fw_slice fw_value_text_of(fw_value map, const char *key)
{
    return fw_value_text(fw_value_get(map, key));
}

static inline double fw_value_number_of(fw_value map, const char *key)
{
    return fw_value_number(fw_value_get(map, key));
}

/* Loops over a map, with `pair[0]` as the key and `pair[1]` as its value. */
#define FW_VALUE_EACH_PAIR(map, pair)                                                              \
    for (const fw_value *(pair) = (map).type == FW_VALUE_MAP ? (map).items : NULL;                 \
         (pair) && (pair) < (map).items + (map).size; (pair) += 2)

typedef struct fw_value_node {
    fw_value value;
    uint32_t depth; /* 0 for the root */
} fw_value_node;

/* fw_value_node, each before its children: a tree of maps that list theirs under `children`. */
GArray *fw_value_flatten(fw_pool *pool, fw_value root, const char *children);
