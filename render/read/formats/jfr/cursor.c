#include "read/formats/jfr/cursor.h"

/* The first byte of a string. */
enum {
    STRING_NULL,
    STRING_EMPTY,
    STRING_KEY,
    STRING_UTF8,
    STRING_UTF16,
    STRING_LATIN1,
};

fw_slice fw_jfr_bytes(fw_jfr_cursor *cursor, size_t size)
{
    if (size > (size_t)(cursor->end - cursor->at))
        size = fw_jfr_give_up(cursor);
    cursor->at += size;
    return (fw_slice){cursor->at - size, size};
}

uint64_t fw_jfr_big_endian(fw_jfr_cursor *cursor, size_t size)
{
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | fw_jfr_byte(cursor);
    return value;
}

void fw_jfr_skip_string(fw_jfr_cursor *cursor)
{
    switch (fw_jfr_byte(cursor)) {
    case STRING_NULL:
    case STRING_EMPTY:
        break;
    case STRING_KEY:
        fw_jfr_varint(cursor);
        break;
    case STRING_UTF8:
    case STRING_LATIN1:
        fw_jfr_bytes(cursor, fw_jfr_count(cursor));
        break;
    case STRING_UTF16:
        for (size_t left = fw_jfr_count(cursor); left > 0; left--)
            fw_jfr_varint(cursor);
        break;
    default:
        fw_jfr_give_up(cursor);
    }
}

bool fw_jfr_take_string_key(fw_jfr_cursor *cursor, uint64_t *key)
{
    if (cursor->at == cursor->end || *cursor->at != STRING_KEY)
        return false;
    cursor->at++;
    *key = fw_jfr_varint(cursor);
    return true;
}

/* The ten bits that three bytes hold if they are a surrogate from `first` on; otherwise -1. */
static int surrogate_bits(const char *bytes, int first)
{
    int unit = 0xd000 | (bytes[1] & 0x3f) << 6 | (bytes[2] & 0x3f);
    return bytes[0] == '\xed' && (unit & ~0x3ff) == first ? unit - first : -1;
}

/* The JVM's "UTF-8" has a character above U+FFFF as two surrogates, of three bytes each. */
static void join_surrogates(GString *text)
{
    if (!memchr(text->str, '\xed', text->len))
        return;
    size_t kept = 0;
    for (size_t at = 0; at < text->len;) {
        int high = text->len - at >= 6 ? surrogate_bits(text->str + at, 0xd800) : -1;
        int low = high >= 0 ? surrogate_bits(text->str + at + 3, 0xdc00) : -1;
        if (low >= 0) {
            kept += g_unichar_to_utf8(0x10000 + (high << 10 | low), text->str + kept);
            at += 6;
        } else {
            text->str[kept++] = text->str[at++];
        }
    }
    g_string_truncate(text, kept);
}

void fw_jfr_peek_string(fw_jfr_cursor cursor, size_t most, GString *text)
{
    g_string_truncate(text, 0);
    uint64_t tag = fw_jfr_byte(&cursor);
    if (tag < STRING_UTF8)
        return;

    size_t count = fw_jfr_count(&cursor);
    count = MIN(count, most);
    if (tag == STRING_UTF8)
        fw_slice_copy_to(text, fw_jfr_bytes(&cursor, count));
    else
        while (count-- > 0)
            g_string_append_unichar(text, tag == STRING_UTF16 ? (uint16_t)fw_jfr_varint(&cursor)
                                                              : fw_jfr_byte(&cursor));
    join_surrogates(text);
}
