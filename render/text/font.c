#include "text/font.h"

#include "font_files.h"

#include <hb.h>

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

fw_glyph fw_font_look_up(const fw_font *font, gunichar character)
{
    hb_codepoint_t id = 0;
    hb_font_get_nominal_glyph(font->font, character, &id);
    return (fw_glyph){id, hb_font_get_glyph_h_advance(font->font, id) / (double)FW_FONT_UNITS};
}

fw_font *fw_font_new(fw_pool *pool, fw_weight weight)
{
    fw_slice file = fw_font_file(weight);
    hb_blob_t *blob =
        hb_blob_create(file.data, (unsigned)file.size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);

    fw_font *font = FW_POOL_ZEROS(pool, fw_font, 1);
    font->font = fw_pool_keep(pool, hb_font_create(face), (GDestroyNotify)hb_font_destroy);
    hb_font_set_scale(font->font, FW_FONT_UNITS, FW_FONT_UNITS);
    for (gunichar c = 0; c < G_N_ELEMENTS(font->ascii); c++)
        font->ascii[c] = fw_font_look_up(font, c);

    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return font;
}
