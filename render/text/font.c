#include "text/font.h"

#include "font_files.h"

#include <stdlib.h>

typedef struct entry {
    uint32_t character;
    uint16_t glyph, advance;
} entry;

/* regular_glyphs and bold_glyphs: in order of character, with all of ASCII first. */
#include "font_glyphs.h"

fw_slice fw_font_file(fw_weight weight)
{
    return weight == FW_BOLD ? FW_SLICE_OF_ARRAY(bold_ttf) : FW_SLICE_OF_ARRAY(regular_ttf);
}

fw_slice fw_font_web_file(fw_weight weight, bool basic)
{
    if (weight == FW_BOLD)
        return basic ? FW_SLICE_OF_ARRAY(bold_basic_woff2) : FW_SLICE_OF_ARRAY(bold_full_woff2);
    return basic ? FW_SLICE_OF_ARRAY(regular_basic_woff2) : FW_SLICE_OF_ARRAY(regular_full_woff2);
}

bool fw_font_is_basic(const char *text)
{
    for (const char *at = text; *at; at++) {
        bool starts_character = (unsigned char)*at >= 0xC0;
        if (starts_character && !g_utf8_strchr(FW_BASIC_EXTRAS, -1, g_utf8_get_char(at)))
            return false;
    }
    return true;
}

bool fw_font_is_generic(const char *family)
{
    return g_strv_contains((const char *const[]){"sans-serif", "serif", "monospace", NULL}, family);
}

static int compare_entry(const void *character, const void *item)
{
    gunichar wanted = *(const gunichar *)character;
    return (wanted > ((const entry *)item)->character) -
           (wanted < ((const entry *)item)->character);
}

fw_glyph fw_font_look_up(fw_weight weight, gunichar character)
{
    const entry *all = weight == FW_BOLD ? bold_glyphs : regular_glyphs;
    size_t count = weight == FW_BOLD ? G_N_ELEMENTS(bold_glyphs) : G_N_ELEMENTS(regular_glyphs);
    const entry *found = character < 0x80
                             ? &all[character]
                             : bsearch(&character, all, count, sizeof *all, compare_entry);
    found = found ? found : &all[0]; /* NUL, which it lacks too */
    return (fw_glyph){found->glyph, found->advance / (double)FW_FONT_UNITS};
}
