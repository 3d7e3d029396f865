#include "read/formats/v8/fields.h"

#include "read/syntax/numbers.h"

enum {
    REPLACEMENT = 0xFFFD,
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATE_COUNT = 0x400,
};

fw_slice fw_v8_take_field(fw_slice *line)
{
    const char *comma = memchr(line->data, ',', line->size);
    fw_slice field = comma ? fw_slice_between(line->data, comma) : *line;
    *line = fw_slice_from(*line, field.size + (comma != NULL));
    return field;
}

bool fw_v8_take_number(fw_slice *line, double *number)
{
    return fw_slice_to_number(fw_v8_take_field(line), number) && *number <= 0x1p53;
}

bool fw_v8_take_address(fw_slice *line, uint64_t *address)
{
    fw_slice field = fw_v8_take_field(line);
    fw_slice_strip_prefix(&field, "0x");
    return fw_digits_from_hex(field, address);
}

/* Takes "\xHH" or "\uHHHH", which is one unit of UTF-16. */
static bool take_unit(fw_slice *text, uint64_t *unit)
{
    size_t digits = fw_slice_starts(*text, "\\x") ? 2 : fw_slice_starts(*text, "\\u") ? 4 : 0;
    if (digits == 0 || text->size < 2 + digits ||
        !fw_digits_from_hex((fw_slice){text->data + 2, digits}, unit))
        return false;
    *text = fw_slice_from(*text, 2 + digits);
    return true;
}

/* The character that starts with `unit`. Takes its second half, if it has one. */
static gunichar finish_character(fw_slice *text, uint64_t unit)
{
    fw_slice rest = *text;
    uint64_t low = 0;
    if (unit - HIGH_SURROGATES < SURROGATE_COUNT && take_unit(&rest, &low) &&
        low - LOW_SURROGATES < SURROGATE_COUNT) {
        *text = rest;
        unit = 0x10000 + (unit - HIGH_SURROGATES) * SURROGATE_COUNT + (low - LOW_SURROGATES);
    }
    return unit != 0 && g_unichar_validate((gunichar)unit) ? (gunichar)unit : REPLACEMENT;
}

static fw_slice unescape(fw_slice text, GString *buffer)
{
    g_string_truncate(buffer, 0);
    for (uint64_t unit = 0; text.size > 0;) {
        if (take_unit(&text, &unit)) {
            g_string_append_unichar(buffer, finish_character(&text, unit));
        } else if (fw_slice_strip_prefix(&text, "\\n")) {
            g_string_append_c(buffer, '\n');
        } else {
            g_string_append_c(buffer, text.data[0]);
            text = fw_slice_from(text, fw_slice_starts(text, "\\\\") ? 2 : 1);
        }
    }
    return fw_slice_of_buffer(buffer);
}

fw_slice fw_v8_take_text(fw_slice *line, bool may_quote, GString *buffer)
{
    /* Quotes inside the text are not always escaped, but no later field has any. */
    fw_slice after = fw_slice_after_last(*line, '"');
    if (!may_quote || !fw_slice_starts(*line, "\"") || after.data == line->data + 1)
        return unescape(fw_v8_take_field(line), buffer);

    fw_slice text = fw_slice_between(line->data + 1, after.data - 1);
    fw_slice_strip_prefix(&after, ",");
    *line = after;
    return text;
}
