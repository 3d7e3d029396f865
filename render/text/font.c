#include "text/font.h"

#include "font_files.h"

#include <hb.h>

#define FILE_OF(array) ((fw_slice){(const char *)(array), sizeof(array)})

enum {
    ASCII = 128
};

struct fw_font {
    hb_font_t *font;
    double units; /* to the em */
    fw_glyph ascii[ASCII];
};

fw_slice fw_font_file(fw_weight weight)
{
    return weight == FW_BOLD ? FILE_OF(bold_ttf) : FILE_OF(regular_ttf);
}

fw_slice fw_font_web_file(fw_weight weight, bool basic)
{
    if (weight == FW_BOLD)
        return basic ? FILE_OF(bold_basic_woff2) : FILE_OF(bold_full_woff2);
    return basic ? FILE_OF(regular_basic_woff2) : FILE_OF(regular_full_woff2);
}

bool fw_font_is_basic(const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c >= ASCII && !g_utf8_strchr("µ·…", -1, c))
            return false;
    }
    return true;
}

static fw_glyph look_up(const fw_font *font, gunichar character)
{
    hb_codepoint_t id = 0;
    hb_font_get_nominal_glyph(font->font, character, &id);
    return (fw_glyph){id, hb_font_get_glyph_h_advance(font->font, id) / font->units};
}

fw_font *fw_font_new(fw_weight weight)
{
    fw_slice file = fw_font_file(weight);
    hb_blob_t *blob =
        hb_blob_create(file.data, (unsigned)file.size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);

    fw_font *font = g_new(fw_font, 1);
    font->font = hb_font_create(face);
    font->units = hb_face_get_upem(face);
    for (gunichar c = 0; c < ASCII; c++)
        font->ascii[c] = look_up(font, c);

    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return font;
}

void fw_font_free(fw_font *font)
{
    if (!font)
        return;
    hb_font_destroy(font->font);
    g_free(font);
}

fw_glyph fw_font_glyph(const fw_font *font, gunichar character)
{
    return character < ASCII ? font->ascii[character] : look_up(font, character);
}
