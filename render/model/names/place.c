#include "model/names/place.h"

#include <glib.h>

bool fw_is_python_file(fw_slice file)
{
    return fw_slice_ends(file, ".py") || fw_slice_ends(file, ".pyx") ||
           fw_slice_starts(file, "<frozen ") || fw_slice_is(file, "<string>") ||
           fw_slice_is(file, "<stdin>");
}

static int take_line(fw_slice *place)
{
    enum {
        MOST_DIGITS = 9
    };
    fw_slice digits = fw_slice_after_last(*place, ':');
    if (digits.size == place->size || digits.size > MOST_DIGITS || !fw_slice_is_digits(digits))
        return -1;
    place->size -= digits.size + 1;
    return (int)g_ascii_strtoll(digits.data, NULL, 10);
}

bool fw_split_place(const char *name, fw_placed_name *parts)
{
    fw_slice text = fw_slice_of(name);
    const char *separator = fw_slice_strip_suffix(&text, ")") ? " (" : " - ";
    const char *at = fw_slice_find(text, separator);
    if (!at || at == name)
        return false;
    parts->function = fw_slice_between(name, at);
    parts->file = fw_slice_between(at + strlen(separator), fw_slice_end(text));
    int line = take_line(&parts->file);
    parts->line = MAX(line, 0);

    fw_slice extension = fw_slice_after_last(parts->file, '.');
    bool is_file = extension.size > 0 && extension.size < parts->file.size &&
                   g_ascii_isalpha(extension.data[0]);
    return fw_is_python_file(parts->file) || (line >= 0 && is_file);
}
