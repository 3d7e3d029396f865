#include "text/fit.h"

#include "text/shaper.h"

#include <math.h>

enum {
    FEWEST_CHARACTERS = 4,
    LONGEST_CUT = 4096, /* bytes: more than any row holds, and a bound on the work */
};

/* A letter of the bundled font is a whole grapheme, so only other text needs Pango. */
static GArray *find_grapheme_ends(const char *text)
{
    GArray *ends = g_array_sized_new(FALSE, FALSE, sizeof(size_t), strlen(text));
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        fw_glyph glyph = fw_font_glyph(FW_REGULAR, at);
        if (glyph.advance == 0 || (glyph.id == 0 && *at & 0x80)) {
            fw_shaper_graphemes(text, g_array_set_size(ends, 0));
            break;
        }
        g_array_append_vals(ends, &(size_t){(size_t)(g_utf8_next_char(at) - text)}, 1);
    }
    return ends;
}

static char *with_ellipsis(const char *text, size_t size)
{
    g_autofree char *start = g_strndup(text, size);
    return g_strconcat(start, "…", NULL);
}

static char *cut(fw_ruler *ruler, const char *whole, fw_face face, double room)
{
    g_autofree char *text =
        g_strndup(whole, fw_slice_head_utf8(fw_slice_of(whole), LONGEST_CUT).size);
    g_autoptr(GArray) ends = find_grapheme_ends(text);

    char *best = NULL;
    for (size_t low = FEWEST_CHARACTERS, high = ends->len; low < high;) {
        size_t kept = low + (high - low) / 2;
        g_autofree char *attempt = with_ellipsis(text, g_array_index(ends, size_t, kept - 1));
        if (fw_ruler_fits(ruler, attempt, face, room)) {
            g_free(best);
            best = g_steal_pointer(&attempt);
            low = kept + 1;
        } else {
            high = kept;
        }
    }
    return best;
}

char *fw_fit_label(fw_ruler *ruler, char *const *forms, fw_face face, double room)
{
    for (; !fw_ruler_fits(ruler, *forms, face, room); forms++)
        if (!forms[1])
            return cut(ruler, *forms, face, room);
    return g_strdup(*forms);
}

static void add_line(GPtrArray *lines, fw_ruler *ruler, char *line, fw_face face, double room)
{
    char *fitted = *line ? fw_fit_label(ruler, (char *[]){line, NULL}, face, room) : NULL;
    if (fitted)
        g_ptr_array_add(lines, fitted);
}

char **fw_fit_paragraph(fw_ruler *ruler, const char *text, fw_face face, double room)
{
    GPtrArray *lines = g_ptr_array_new();
    g_autoptr(GString) line = g_string_new(NULL);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        size_t before = line->len;
        g_string_append_printf(line, "%s%s", before ? " " : "", *word);
        if (before > 0 && !fw_ruler_fits(ruler, line->str, face, room)) {
            add_line(lines, ruler, g_string_truncate(line, before)->str, face, room);
            g_string_assign(line, *word);
        }
    }
    add_line(lines, ruler, line->str, face, room);
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(lines, FALSE);
}

double fw_widest_word(fw_ruler *ruler, const char *text, fw_face face)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    double widest = 0;
    for (char **word = words; *word; word++)
        widest = fmax(widest, fw_ruler_measure(ruler, *word, face).width);
    return widest;
}
