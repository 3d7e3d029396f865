/* The grammar of a folded line: `outermost;...;leaf COUNT`, or `... BEFORE AFTER`. */
#pragma once

#include "base/slice.h"

/* Whether the line holds nothing to read or to warn about. */
static inline bool fw_folded_is_comment(fw_slice line)
{
    /* "#[derive]" and "#private" are names. */
    return line.size == 0 || (line.data[0] == '#' && !memchr(line.data, ';', line.size)) ||
           fw_slice_starts(line, "# ");
}

/* Takes a blank and a count off the end of the line. Changes nothing if they are not there. */
bool fw_folded_take_count(fw_slice *line, double *count);

/* Whether there is a ";" at `at` that no sentence and no array type would have. */
static inline bool fw_folded_is_hard_separator(fw_slice text, size_t at)
{
    return text.data[at] == ';' && (at + 1 == text.size || text.data[at + 1] != ' ');
}

/* Whether it takes the text after `next` to tell if the ";" before it ends a frame. */
static inline bool fw_folded_may_join(char next)
{
    return next == ' ' || next == '.' || next == ':';
}

/* The part of fw_folded_frame_size() for such a ";". */
size_t fw_folded_joined_frame_size(fw_slice stack);

/* The size of the first frame. The ";" in Rust's "[u8; 32]" or Java's "La/B;.f" ends none. */
static inline size_t fw_folded_frame_size(fw_slice stack)
{
    const char *end = memchr(stack.data, ';', stack.size);
    if (!end)
        return stack.size;
    if (G_UNLIKELY(end + 1 < fw_slice_end(stack) && fw_folded_may_join(end[1])))
        return fw_folded_joined_frame_size(stack);
    return (size_t)(end - stack.data);
}

/*
 * Whether `name` reads back as it is only after a blank. Without one, "JS:*fib" is "fib", and ".f"
 * is a method of the caller "La/B". `caller` may be NULL.
 */
bool fw_folded_needs_blank(const char *caller, const char *name);
