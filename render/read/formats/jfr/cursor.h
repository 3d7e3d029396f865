/*
 * The primitive values of a recording. Reading past the end gives zeros and marks the cursor, so a
 * caller reads straight on and checks once.
 */
#pragma once

#include "base/slice.h"

#include <stdint.h>

typedef struct fw_jfr_cursor {
    const char *at, *end;
    bool has_failed;
} fw_jfr_cursor;

static inline fw_jfr_cursor fw_jfr_cursor_over(fw_slice bytes)
{
    return (fw_jfr_cursor){bytes.data, fw_slice_end(bytes), false};
}

/* Returns 0. */
static inline uint64_t fw_jfr_give_up(fw_jfr_cursor *cursor)
{
    cursor->at = cursor->end;
    cursor->has_failed = true;
    return 0;
}

static inline uint64_t fw_jfr_byte(fw_jfr_cursor *cursor)
{
    return cursor->at < cursor->end ? (uint8_t)*cursor->at++ : fw_jfr_give_up(cursor);
}

/* Unlike in LEB128, a ninth byte is the last, and all of its bits count. */
static inline uint64_t fw_jfr_varint(fw_jfr_cursor *cursor)
{
    uint64_t value = 0;
    const char *at = cursor->at;
    for (unsigned shift = 0; at < cursor->end; shift += 7) {
        uint64_t byte = (uint8_t)*at++;
        if (byte < 0x80 || shift == 56) {
            cursor->at = at;
            return value | byte << shift;
        }
        value |= (byte & 0x7f) << shift;
    }
    return fw_jfr_give_up(cursor);
}

/* The length of a list. Each item takes a byte or more, so it cannot exceed what is left. */
static inline size_t fw_jfr_count(fw_jfr_cursor *cursor)
{
    uint64_t count = fw_jfr_varint(cursor);
    return count <= (size_t)(cursor->end - cursor->at) ? count : fw_jfr_give_up(cursor);
}

fw_slice fw_jfr_bytes(fw_jfr_cursor *cursor, size_t size);
uint64_t fw_jfr_big_endian(fw_jfr_cursor *cursor, size_t size);

void fw_jfr_skip_string(fw_jfr_cursor *cursor);

/* If the next string is only a key into the pool of strings, takes that key. */
bool fw_jfr_take_string_key(fw_jfr_cursor *cursor, uint64_t *key);

/*
 * Sets `text` to the next string, as UTF-8 that is not yet validated. A null and a key are empty.
 * Decoding stops after `most` bytes or characters.
 */
void fw_jfr_peek_string(fw_jfr_cursor cursor, size_t most, GString *text);
