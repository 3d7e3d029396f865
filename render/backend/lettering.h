/* Draws a scene's text with Cairo. */
#pragma once

#include "graphics/graphics.h"
#include "layout/scene.h"

typedef struct fw_lettering fw_lettering;

/*
 * `pixel_scale` is 0 to draw real glyphs, which a PDF keeps selectable. Otherwise it is the scale
 * of an image surface, on which glyphs are filled as outlines. `family` is the scene's.
 */
fw_lettering *fw_lettering_new(cairo_t *cr, double pixel_scale, const char *family);
void fw_lettering_free(fw_lettering *lettering);

/* Draws in the current source colour. */
void fw_lettering_draw(fw_lettering *lettering, const fw_text *text);

/* Fails if text was left out of `cr` because Pango cannot be loaded. */
bool fw_lettering_check(cairo_t *cr, fw_error **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_lettering, fw_lettering_free)
