/* Colours come in pairs, so that one scene serves both themes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* In the order of --theme's choices. */
typedef enum fw_theme {
    FW_THEME_AUTO,
    FW_THEME_LIGHT,
    FW_THEME_DARK,
} fw_theme;

typedef enum fw_paint_type {
    FW_PAINT_DEFAULT,
    FW_PAINT_NONE,
    FW_PAINT_RGB,
} fw_paint_type;

/* A colour that the user may have chosen. */
typedef struct fw_paint {
    fw_paint_type type;
    uint32_t rgb;
} fw_paint;

typedef struct fw_colour {
    uint32_t light, dark; /* 0xRRGGBB */
} fw_colour;

#define FW_BACKGROUND ((fw_colour){0xffffff, 0x0d1117})
#define FW_INK ((fw_colour){0x1b1f24, 0xf0f3f6})
#define FW_MUTED_INK ((fw_colour){0x57606a, 0x9da7b3})
/* Quieter than a label, yet at a contrast of 4.5:1 on every fill. */
#define FW_SHARE_INK ((fw_colour){0x3d444d, 0xdfe4ea})
#define FW_BAR ((fw_colour){0x2f363d, 0xc9d1d9}) /* of a sandwich; its ink is the background */
#define FW_UNMATCHED ((fw_colour){0xeceef1, 0x21262d}) /* what a search does not find */
#define FW_MATCHED ((fw_colour){0xd4e77f, 0x4a5f12})   /* a match whose own colour is grey */
#define FW_RULE ((fw_colour){0xe1e4e8, 0x2a3038})
#define FW_HATCH ((fw_colour){0xcdd2d8, 0x353c45})
#define FW_NEUTRAL ((fw_colour){0xd3d7dc, 0x454c56})

/* The one to paint; under FW_THEME_AUTO, a backend that cannot offer both paints the light one. */
static inline uint32_t fw_colour_in(fw_colour colour, fw_theme theme)
{
    return theme == FW_THEME_DARK ? colour.dark : colour.light;
}

/*
 * A fill that the user gave, which is `rgb` in both themes. But an SVG that offers both has only
 * one dark colour for each light one: if `rgb` is the light one of a colour of the theme, or of
 * one of `others`, that colour stands in.
 */
fw_colour fw_given_fill(uint32_t rgb, fw_theme theme, const fw_colour *others, size_t count);

#define FW_LEAST_CONTRAST 4.5 /* of text, as WCAG 2 defines and asks it */

double fw_contrast(uint32_t a, uint32_t b);
bool fw_is_dark(uint32_t rgb);
uint32_t fw_mix(uint32_t from, uint32_t to, uint32_t percent);

/* `ink` if it can be read on `ground` in that theme; else the better of black and white. */
fw_colour fw_legible(fw_colour ink, fw_colour ground, fw_theme theme);
