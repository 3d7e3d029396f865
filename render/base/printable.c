#include "base/printable.h"

#include "base/redact.h"

static bool is_unprintable(gunichar c)
{
    bool separates_or_reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return g_unichar_iscntrl(c) || separates_or_reorders || c == 0xFFFE || c == 0xFFFF;
}

static GString *spell_out(fw_slice text)
{
    g_autofree char *valid = g_utf8_make_valid(text.size ? text.data : "", (gssize)text.size);
    GString *result = g_string_sized_new(text.size);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!is_unprintable(c))
            g_string_append_unichar(result, c);
        else if (c <= 0xFF)
            g_string_append_printf(result, "\\x%02x", c);
        else
            g_string_append_printf(result, "\\u%04x", c);
    }
    return result;
}

static bool is_plain(const char *text)
{
    while (*text >= ' ' && *text <= '~')
        text++;
    return !*text;
}

char *fw_printable(const char *text)
{
    return is_plain(text) ? g_strdup(text) : g_string_free(spell_out(fw_slice_of(text)), FALSE);
}

char *fw_printable_take(char *text)
{
    if (is_plain(text))
        return text;
    g_autofree char *taken = text;
    return fw_printable(taken);
}

char *fw_excerpt(fw_slice text)
{
    /* Messages end up in public logs. A URL cut short could not be told from its password. */
    fw_slice head = fw_slice_head_utf8(text, 4096);
    g_autofree char *safe = g_string_free(spell_out(head), FALSE);
    fw_redact_urls(safe);

    fw_slice start = fw_slice_head_utf8(fw_slice_of(safe), 60);
    GString *result = g_string_new_len(start.data, (gssize)start.size);
    if (safe[start.size] || head.size < text.size)
        g_string_append(result, "…");
    return g_string_free(result, FALSE);
}
