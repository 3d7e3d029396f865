#include "base/pattern.h"

#include "base/error.h"
#include "base/printable.h"
#include "base/redact.h"

static GRegex *compile_redacted(const char *expression)
{
    g_autofree char *redacted = g_strdup(expression);
    fw_redact_homes(redacted);
    return g_str_equal(redacted, expression) ? NULL : g_regex_new(redacted, 0, 0, NULL);
}

fw_pattern *fw_pattern_new(const char *option, const char *expression, fw_error **error)
{
    g_autoptr(GError) cause = NULL;
    GRegex *regex = g_regex_new(expression, G_REGEX_OPTIMIZE, 0, &cause);
    if (!regex) {
        fw_fail(error, FW_ERROR_USAGE,
                "--%s: %s; put a backslash before a character that is meant literally", option,
                cause->message);
        return NULL;
    }
    fw_pattern *pattern = g_new0(fw_pattern, 1);
    pattern->regex = regex;
    pattern->redacted = compile_redacted(expression);
    return pattern;
}

fw_pattern *fw_pattern_copy(const fw_pattern *pattern)
{
    fw_pattern *first = NULL;
    for (fw_pattern **end = &first; pattern; pattern = pattern->next, end = &(*end)->next) {
        *end = g_new(fw_pattern, 1);
        **end = (fw_pattern){
            .regex = g_regex_ref(pattern->regex),
            .redacted = pattern->redacted ? g_regex_ref(pattern->redacted) : NULL,
            .text = g_strdup(pattern->text),
        };
    }
    return first;
}

void fw_pattern_free(fw_pattern *pattern)
{
    while (pattern) {
        fw_pattern *next = pattern->next;
        g_regex_unref(pattern->regex);
        g_clear_pointer(&pattern->redacted, g_regex_unref);
        g_free(pattern->text);
        g_free(pattern);
        pattern = next;
    }
}

static bool give_up(const fw_pattern *pattern, const char *text, fw_error **error)
{
    g_autofree char *name = fw_excerpt(fw_slice_of(text));
    return fw_fail(error, FW_ERROR_USAGE,
                   "the pattern '%s' backtracks too much on '%s'; avoid nested repeats like (a+)+",
                   g_regex_get_pattern(pattern->regex), name);
}

/* For a second try. Machine code has a small stack, which (a|b)* overflows on a long name. */
static GRegex *interpreted(const fw_pattern *pattern)
{
    return g_regex_new(g_regex_get_pattern(pattern->regex), 0, 0, NULL);
}

bool fw_pattern_matches(const fw_pattern *pattern, const char *text, fw_error **error)
{
    if (*error)
        return false;
    g_autoptr(GError) cause = NULL;
    bool found = g_regex_match_full(pattern->regex, text, -1, 0, 0, NULL, &cause);
    if (cause) {
        g_autoptr(GRegex) slower = interpreted(pattern);
        g_clear_error(&cause);
        found = g_regex_match_full(slower, text, -1, 0, 0, NULL, &cause);
    }
    if (cause)
        return give_up(pattern, text, error);
    return found || (pattern->redacted && g_regex_match(pattern->redacted, text, 0, NULL));
}

char *fw_pattern_replace(const fw_pattern *pattern, const char *text, fw_error **error)
{
    if (!fw_pattern_matches(pattern, text, error))
        return NULL;
    char *result = g_regex_replace(pattern->regex, text, -1, 0, pattern->text, 0, NULL);
    if (!result) {
        g_autoptr(GRegex) slower = interpreted(pattern);
        result = g_regex_replace(slower, text, -1, 0, pattern->text, 0, NULL);
    }
    if (!result)
        give_up(pattern, text, error);
    return result;
}

char *fw_pattern_list(const fw_pattern *first)
{
    GString *list = g_string_new(NULL);
    for (const fw_pattern *pattern = first; pattern; pattern = pattern->next)
        g_string_append_printf(list, "%s%s", pattern == first ? "" : ", ",
                               g_regex_get_pattern(pattern->regex));
    return g_string_free(list, FALSE);
}
