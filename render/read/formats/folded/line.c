#include "read/formats/folded/line.h"

#include "read/formats/folded/jvm.h"
#include "read/symbols/script_frame.h"

bool fw_folded_take_count(fw_slice *line, double *count)
{
    size_t start = line->size;
    while (start > 0 &&
           (g_ascii_isxdigit(line->data[start - 1]) || strchr(".+-", line->data[start - 1])))
        start--;
    if (start == 0 || !g_ascii_isspace(line->data[start - 1]) ||
        !fw_slice_to_number(fw_slice_from(*line, start), count))
        return false;
    *line = fw_slice_trim_end(fw_slice_head(*line, start));
    return true;
}

/* Whether the innermost open "[" is closed before the frame has to end. */
static bool closes_bracket(fw_slice rest)
{
    enum {
        LONGEST_ARRAY_LENGTH = 256 /* a bound keeps a hostile line from taking quadratic time */
    };
    size_t depth = 1;
    for (size_t at = 0; at < MIN(rest.size, LONGEST_ARRAY_LENGTH); at++) {
        if (fw_folded_is_hard_separator(rest, at))
            return false;
        depth += rest.data[at] == '[';
        if (rest.data[at] == ']' && --depth == 0)
            return true;
    }
    return false;
}

size_t fw_folded_joined_frame_size(fw_slice stack)
{
    if (fw_folded_starts_method(stack))
        return fw_folded_method_size(stack);

    size_t open = 0;
    for (size_t at = 0; at < stack.size; at++) {
        char c = stack.data[at];
        if (c == '[')
            open++;
        else if (c == ']' && open > 0)
            open--;
        else if (c == ';' && (open == 0 || !closes_bracket(fw_slice_from(stack, at))))
            return at;
    }
    return stack.size;
}

bool fw_folded_needs_blank(const char *caller, const char *name)
{
    fw_script_function function;
    if (fw_script_parse_tagged(fw_slice_of(name), &function))
        return true;
    if (!caller || !fw_folded_may_join(name[0]))
        return false;
    g_autofree char *both = g_strconcat(caller, ";", name, NULL);
    return fw_folded_frame_size(fw_slice_of(both)) > strlen(caller);
}
