#include "base/slice.h"

#include <math.h>
#include <stdint.h>

fw_slice fw_slice_head_utf8(fw_slice text, size_t count)
{
    while (count > 0 && count < text.size && (text.data[count] & 0xC0) == 0x80)
        count--;
    return fw_slice_head(text, count);
}

/* Needles and texts are short, and memmem() would first build a table. */
const char *fw_slice_find(fw_slice text, const char *needle)
{
    size_t size = strlen(needle);
    while (text.size >= MAX(size, 1)) {
        const char *first = size > 0 ? memchr(text.data, *needle, text.size - size + 1) : text.data;
        if (!first || memcmp(first, needle, size) == 0)
            return first;
        text = fw_slice_between(first + 1, fw_slice_end(text));
    }
    return NULL;
}

fw_slice fw_slice_after_last(fw_slice text, char separator)
{
    size_t start = text.size;
    while (start > 0 && text.data[start - 1] != separator)
        start--;
    return fw_slice_from(text, start);
}

fw_slice fw_slice_file_name(fw_slice path)
{
    return fw_slice_after_last(fw_slice_after_last(path, '/'), '\\');
}

fw_slice fw_slice_next_word(fw_slice *text)
{
    size_t start = 0;
    while (start < text->size && g_ascii_isspace(text->data[start]))
        start++;
    size_t end = start;
    while (end < text->size && !g_ascii_isspace(text->data[end]))
        end++;

    fw_slice word = fw_slice_head(fw_slice_from(*text, start), end - start);
    *text = fw_slice_from(*text, end);
    return word;
}

fw_slice fw_slice_last_word(fw_slice *text)
{
    fw_slice trimmed = fw_slice_trim_end(*text);
    size_t start = trimmed.size;
    while (start > 0 && !g_ascii_isspace(trimmed.data[start - 1]))
        start--;

    text->size = start;
    return fw_slice_from(trimmed, start);
}

bool fw_slice_next_line(fw_slice *text, fw_slice *line)
{
    if (text->size == 0)
        return false;
    const char *newline = memchr(text->data, '\n', text->size);
    const char *end = newline ? newline + 1 : fw_slice_end(*text);
    *line = fw_slice_trim_end(fw_slice_between(text->data, end));
    *text = fw_slice_between(end, fw_slice_end(*text));
    return true;
}

bool fw_slice_is_digits(fw_slice text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!g_ascii_isdigit(text.data[i]))
            return false;
    return text.size > 0;
}

bool fw_slice_is_hex(fw_slice text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!g_ascii_isxdigit(text.data[i]))
            return false;
    return text.size > 0;
}

bool fw_slice_to_number(fw_slice text, double *number)
{
    enum {
        DIGITS_IN_64_BITS = 19
    };
    if (text.size <= DIGITS_IN_64_BITS && fw_slice_is_digits(text)) {
        uint64_t whole = 0;
        for (size_t i = 0; i < text.size; i++)
            whole = whole * 10 + (uint64_t)(text.data[i] - '0');
        *number = (double)whole;
        return true;
    }

    /* strtod also takes a sign, hexadecimal, "inf" and "nan", none of which is a weight. */
    if (text.size == 0 || !(g_ascii_isdigit(text.data[0]) || text.data[0] == '.'))
        return false;
    g_autofree char *copy = g_strndup(text.data, text.size);
    char *end = NULL;
    *number = g_ascii_strtod(copy, &end);
    return end == copy + text.size && !strpbrk(copy, "xX") && isfinite(*number);
}

bool fw_slice_any(fw_slice text, bool (*test)(fw_slice, const char *), const char *const *strings)
{
    while (*strings && !test(text, *strings))
        strings++;
    return *strings != NULL;
}

fw_slice fw_slice_take_until(fw_slice *text, const char *separator)
{
    const char *found = fw_slice_find(*text, separator);
    fw_slice taken = found ? fw_slice_between(text->data, found) : *text;
    *text = fw_slice_from(*text, taken.size + (found ? strlen(separator) : 0));
    return taken;
}
