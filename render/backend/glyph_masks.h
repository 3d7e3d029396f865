/*
 * Glyphs as pixels. Cairo 1.16 snaps glyphs to whole pixels, which spaces small text unevenly, and
 * 1.18 does not. Filling their outlines at quarter pixels looks right, and the same, in both.
 */
#pragma once

#include "base/pool.h"
#include "graphics/graphics.h"
#include "text/font.h"

typedef struct fw_glyph_masks fw_glyph_masks;

/* For a context whose only transformation is `scale`. */
fw_glyph_masks *fw_glyph_masks_new(fw_pool *pool, double scale);

/* `face` must be the context's current font. */
void fw_glyph_masks_draw(fw_glyph_masks *masks, cairo_t *cr, fw_face face,
                         const cairo_glyph_t *glyphs, int count);
