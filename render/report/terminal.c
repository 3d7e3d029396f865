#include "report/terminal.h"

#include "model/names/ladder.h"

#include <glib.h>
#include <math.h>

static size_t width_at(const char *at)
{
    gunichar c = g_utf8_get_char(at);
    return g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
}

size_t fw_terminal_width(const char *text)
{
    size_t width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        width += g_ascii_isprint(*at) ? 1 : width_at(at);
    return width;
}

char *fw_terminal_cut_end(const char *text, size_t width)
{
    if (fw_terminal_width(text) <= width)
        return g_strdup(text);
    const char *end = text;
    for (size_t used = 1; used + width_at(end) <= width; end = g_utf8_next_char(end))
        used += width_at(end);
    return g_strdup_printf("%.*s…", (int)(end - text), text);
}

char *fw_terminal_cut_start(const char *text, size_t width)
{
    size_t left = fw_terminal_width(text);
    if (left <= width)
        return g_strdup(text);
    for (; *text && (left + 1 > width || width_at(text) == 0); text = g_utf8_next_char(text))
        left -= width_at(text);
    return g_strconcat("…", text, NULL);
}

char *fw_terminal_shorten(const char *name, size_t width)
{
    if (fw_terminal_width(name) <= width)
        return g_strdup(name);
    g_auto(GStrv) forms = fw_ladder(name);
    char **form = forms;
    while (form[1] && fw_terminal_width(*form) > width)
        form++;
    return fw_terminal_cut_end(*form, width);
}

char *fw_terminal_bar(double share, size_t width)
{
    static const char *const blocks[] = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    GString *bar = g_string_new(NULL);
    double eighths = share > 0 ? fmax(round(8 * (double)width * share), 1) : 0;
    for (size_t cell = 0; cell < width; cell++)
        g_string_append(bar, blocks[(size_t)CLAMP(eighths - 8 * (double)cell, 0, 8)]);
    return g_string_free(bar, FALSE);
}
