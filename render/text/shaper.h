/*
 * Pango, for text that the bundled font does not cover: other scripts, emoji, combining marks.
 * Starting it loads the system's fonts, which takes longer than drawing a small graph, so a shaper
 * is made only when some text needs one.
 */
#pragma once

#include "base/pool.h"
#include "graphics/graphics.h"
#include "text/font.h"

typedef struct fw_shaper fw_shaper;

/* Loads Pango. */
bool fw_shaper_load(fw_error **error);

/* Once it is loaded: the first installed family of a list such as "Verdana, serif", or NULL. */
char *fw_shaper_find_family(const char *list);

/* `family` is one of those, or NULL for the bundled font. Returns NULL without Pango. */
fw_shaper *fw_shaper_new(fw_pool *pool, const char *family);

double fw_shaper_width(fw_shaper *shaper, const char *text, fw_face face);

/* Draws from the current point, which is the left end of the baseline. */
void fw_shaper_draw(fw_shaper *shaper, cairo_t *cr, const char *text, fw_face face);

/* Appends to `ends` (size_t) the offset at which each grapheme of `text` ends. */
void fw_shaper_graphemes(const char *text, GArray *ends);

/* Grey, unhinted and unrounded: the settings under which drawn text has its measured width. */
cairo_font_options_t *fw_font_options_new(void);
