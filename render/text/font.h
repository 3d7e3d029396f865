/* The bundled font. It has no ligatures or kerning: a text's width is the sum of its advances. */
#pragma once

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

fw_glyph fw_font_look_up(fw_weight weight, gunichar character);

/* Of the character that `text` starts with. */
static inline fw_glyph fw_font_glyph(fw_weight weight, const char *text)
{
    return fw_font_look_up(weight,
                           (unsigned char)*text < 0x80 ? (gunichar)*text : g_utf8_get_char(text));
}

/* The font as a TrueType file. */
fw_slice fw_font_file(fw_weight weight);

/* The font as WOFF2, to embed: whole, or at a fifth of the size with only the basic characters. */
fw_slice fw_font_web_file(fw_weight weight, bool basic);
bool fw_font_is_basic(const char *text);

/* Whether `family` is one of those, such as "monospace", that every system has some font for. */
bool fw_font_is_generic(const char *family);
