/* The bundled font. It has no ligatures or kerning: a text's width is the sum of its advances. */
#pragma once

#include "base/pool.h"
#include "base/slice.h"

#include <stdint.h>

#define FW_FONT_FAMILY "Flamewright Sans"
#define FW_FONT_UNITS 1000    /* to the em */
#define FW_BASIC_EXTRAS "µ·…" /* with ASCII, the basic characters */
/* The height of a capital, as a share of the font size. */
#define FW_CAP_HEIGHT 0.727

typedef enum fw_weight {
    FW_REGULAR,
    FW_BOLD,
    FW_WEIGHT_COUNT,
} fw_weight;

typedef struct fw_face {
    double size; /* pixels */
    fw_weight weight;
} fw_face;

typedef struct fw_glyph {
    uint32_t id;    /* 0 if the font lacks the character */
    double advance; /* as a share of the font size */
} fw_glyph;

typedef struct fw_font {
    struct hb_font_t *font;
    fw_glyph ascii[128];
} fw_font;

fw_font *fw_font_new(fw_pool *pool, fw_weight weight);
fw_glyph fw_font_look_up(const fw_font *font, gunichar character);

/* Of the character that `text` starts with. */
static inline fw_glyph fw_font_glyph(const fw_font *font, const char *text)
{
    unsigned char first = (unsigned char)*text;
    return first < G_N_ELEMENTS(font->ascii) ? font->ascii[first]
                                             : fw_font_look_up(font, g_utf8_get_char(text));
}

/* The font as a TrueType file. */
fw_slice fw_font_file(fw_weight weight);

/* The font as WOFF2, to embed: whole, or at a fifth of the size with only the basic characters. */
fw_slice fw_font_web_file(fw_weight weight, bool basic);
bool fw_font_is_basic(const char *text);

/* Whether `family` is one of those, such as "monospace", that every system has some font for. */
bool fw_font_is_generic(const char *family);
