/* A view of some bytes, which need not end in a NUL. Readers parse with these and copy nothing. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#define FW_BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct fw_slice {
    const char *data;
    size_t size;
} fw_slice;

/* An array's bytes, such as a file's that the build has compiled in. */
#define FW_SLICE_OF_ARRAY(array) ((fw_slice){(const char *)(array), sizeof(array)})

static inline fw_slice fw_slice_of(const char *string)
{
    return (fw_slice){string, strlen(string)};
}

static inline fw_slice fw_slice_of_buffer(const GString *buffer)
{
    return (fw_slice){buffer->str, buffer->len};
}

/* Replaces what `buffer` holds with `text`, and returns the copy. */
static inline fw_slice fw_slice_copy_to(GString *buffer, fw_slice text)
{
    g_string_append_len(g_string_truncate(buffer, 0), text.data, (gssize)text.size);
    return fw_slice_of_buffer(buffer);
}

static inline fw_slice fw_slice_between(const char *start, const char *end)
{
    return (fw_slice){start, (size_t)(end - start)};
}

/* An empty slice may have no data, and C leaves even NULL + 0 undefined. */
static inline const char *fw_slice_end(fw_slice text)
{
    return text.size > 0 ? text.data + text.size : text.data;
}

/* The first `count` bytes, or all if there are fewer. */
static inline fw_slice fw_slice_head(fw_slice text, size_t count)
{
    return (fw_slice){text.data, MIN(count, text.size)};
}

/* What follows the first `count` bytes, which must be there. */
static inline fw_slice fw_slice_from(fw_slice text, size_t count)
{
    return (fw_slice){fw_slice_end((fw_slice){text.data, count}), text.size - count};
}

static inline bool fw_slice_equal(fw_slice a, fw_slice b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, b.size) == 0);
}

static inline bool fw_slice_is(fw_slice text, const char *string)
{
    return fw_slice_equal(text, fw_slice_of(string));
}

static inline bool fw_slice_starts(fw_slice text, const char *prefix)
{
    size_t size = strlen(prefix);
    return text.size >= size && fw_slice_is((fw_slice){text.data, size}, prefix);
}

static inline bool fw_slice_ends(fw_slice text, const char *suffix)
{
    size_t size = strlen(suffix);
    return text.size >= size && fw_slice_is(fw_slice_from(text, text.size - size), suffix);
}

/* Whether `test`, such as fw_slice_is(), holds for any of `strings`, which end in NULL. */
bool fw_slice_any(fw_slice text, bool (*test)(fw_slice, const char *), const char *const *strings);

/* Takes `prefix` off the front, if it is there. */
static inline bool fw_slice_strip_prefix(fw_slice *text, const char *prefix)
{
    bool found = fw_slice_starts(*text, prefix);
    if (found)
        *text = fw_slice_from(*text, strlen(prefix));
    return found;
}

/* Takes `suffix` off the end, if it is there. */
static inline bool fw_slice_strip_suffix(fw_slice *text, const char *suffix)
{
    bool found = fw_slice_ends(*text, suffix);
    if (found)
        text->size -= strlen(suffix);
    return found;
}

static inline fw_slice fw_slice_trim_end(fw_slice text)
{
    while (text.size > 0 && g_ascii_isspace(text.data[text.size - 1]))
        text.size--;
    return text;
}

static inline fw_slice fw_slice_trim(fw_slice text)
{
    while (text.size > 0 && g_ascii_isspace(text.data[0]))
        text = fw_slice_from(text, 1);
    return fw_slice_trim_end(text);
}

/* At most `count` bytes from the start, not ending inside a UTF-8 character. */
fw_slice fw_slice_head_utf8(fw_slice text, size_t count);

/* The first occurrence of `needle`, or NULL. */
const char *fw_slice_find(fw_slice text, const char *needle);

/* What follows the last `separator`; all of `text` if there is none. */
fw_slice fw_slice_after_last(fw_slice text, char separator);

/* Takes what precedes `separator`, and that too, off the front. Takes all if there is none. */
fw_slice fw_slice_take_until(fw_slice *text, const char *separator);

/* The last part of a path, from Unix or from Windows. */
fw_slice fw_slice_file_name(fw_slice path);

/* Takes the next run of non-blank bytes off the front. Empty when none is left. */
fw_slice fw_slice_next_word(fw_slice *text);

/* Takes the last run of non-blank bytes off the end. Empty when none is left. */
fw_slice fw_slice_last_word(fw_slice *text);

/* Takes the next line off the front, and trims its end. False when none is left. */
bool fw_slice_next_line(fw_slice *text, fw_slice *line);

/* Whether there is at least one byte, and each is a decimal (or hexadecimal) digit. */
bool fw_slice_is_digits(fw_slice text);
bool fw_slice_is_hex(fw_slice text);

/* Reads all of `text` as a finite number with no sign, such as 12, 34., .5 or 1e-05. */
bool fw_slice_to_number(fw_slice text, double *number);
