#include "base/pattern.h"

#include "base/error.h"
#include "base/printable.h"

GRegex *fw_pattern_new(const char *option, const char *pattern, fw_error **error)
{
    g_autoptr(GError) cause = NULL;
    GRegex *regex = g_regex_new(pattern, G_REGEX_OPTIMIZE, 0, &cause);
    if (!regex)
        fw_fail(error, FW_ERROR_USAGE,
                "--%s: %s; put a backslash before a character that is meant literally", option,
                cause->message);
    return regex;
}

bool fw_pattern_matches(const GRegex *pattern, const char *text, fw_error **error)
{
    if (*error)
        return false;

    g_autoptr(GError) cause = NULL;
    bool found = g_regex_match_full(pattern, text, -1, 0, 0, NULL, &cause);
    if (!cause)
        return found;
    g_autofree char *name = fw_excerpt(fw_slice_of(text));
    return fw_fail(error, FW_ERROR_USAGE,
                   "the pattern '%s' backtracks too much on '%s'; avoid nested repeats like (a+)+",
                   g_regex_get_pattern(pattern), name);
}
