/* What the parsers of syntax/value.h share: nesting without recursion, and taking bytes. */
#pragma once

#include "read/syntax/value.h"

#define FW_UNTIL_CLOSED UINT64_MAX
#define FW_NO_SLOT UINT32_MAX

/* A list or a map that is still being read. */
typedef struct fw_open_value {
    fw_value_type type;
    char code;       /* the parser's own word for it */
    uint32_t slot;   /* that it will fill; or FW_NO_SLOT */
    uint64_t wanted; /* items */
    uint32_t start;  /* of its items, among the pending */
} fw_open_value;

typedef struct fw_value_builder {
    fw_pool *pool;
    fw_source *source;
    GArray *pending; /* fw_value: the items of all that are open */
    GArray *open;    /* fw_open_value */
    GArray *slots;   /* fw_value: what a reference can name */
    fw_value *block; /* room for small containers */
    size_t room;
    size_t held; /* bytes */

    fw_slice rest; /* of an input that is held whole */
    bool is_cut;
} fw_value_builder;

fw_value_builder fw_builder_start(fw_pool *pool, fw_source *source);
/* The same, with all that is left of the source as `rest`. */
fw_value_builder fw_builder_start_whole(fw_pool *pool, fw_source *source);

/* Whether the outermost value is unfinished, and there may be more of it. */
bool fw_builder_goes_on(const fw_value_builder *b);
/* The innermost open value, if it has all the items that it wants; or NULL. */
fw_open_value *fw_builder_full(const fw_value_builder *b);

/* Adds an item to the innermost open value. Neither does anything once the input is cut. */
void fw_builder_add(fw_value_builder *b, fw_value value, uint32_t slot);
void fw_builder_open(fw_value_builder *b, fw_open_value opened);
/* Ends the innermost open value, and returns it for the parser to add. */
fw_value fw_builder_close(fw_value_builder *b);
/* Closes it and adds it. */
void fw_builder_end(fw_value_builder *b);

uint32_t fw_builder_new_slot(fw_value_builder *b);
/* Adds what a slot holds. A large container counts as absent, lest copies multiply the work. */
void fw_builder_refer(fw_value_builder *b, int64_t slot);

/* These take from `rest`. If that has too little, they set `is_cut`. */
fw_slice fw_builder_take(fw_value_builder *b, uint64_t size);
uint64_t fw_builder_take_number(fw_value_builder *b, size_t size); /* little-endian */
fw_value fw_builder_take_text(fw_value_builder *b, uint64_t size);

/* Logs that the input is damaged where `rest` starts. */
void fw_builder_fail(fw_value_builder *b, const char *problem);

/* Closes what is open, and consumes what was taken. */
fw_value fw_builder_finish(fw_value_builder *b);

static inline fw_value fw_number_value(double number)
{
    return (fw_value){FW_VALUE_NUMBER, .number = number};
}
