#include "backend/glyph_masks.h"

#include "text/shaper.h"

#include <math.h>

enum {
    PHASES = 4 /* positions within a pixel */
};

typedef struct mask {
    gint64 key;
    cairo_surface_t *surface;
    double left, top; /* from the glyph's origin, in whole pixels */
} mask;

struct fw_glyph_masks {
    double scale;
    GHashTable *by_key;
};

static void mask_free(gpointer data)
{
    cairo_surface_destroy(((mask *)data)->surface);
    g_free(data);
}

fw_glyph_masks *fw_glyph_masks_new(fw_pool *pool, double scale)
{
    return FW_POOL_NEW(
        pool, fw_glyph_masks, scale,
        fw_pool_keep(pool, g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, mask_free),
                     (GDestroyNotify)g_hash_table_unref));
}

static void render(mask *result, cairo_t *model, double scale, double size, cairo_glyph_t glyph)
{
    cairo_text_extents_t ink;
    cairo_glyph_extents(model, &(cairo_glyph_t){.index = glyph.index}, 1, &ink);
    result->left = floor(ink.x_bearing * scale) - 1;
    result->top = floor(ink.y_bearing * scale) - 1;
    result->surface = cairo_image_surface_create(CAIRO_FORMAT_A8, (int)ceil(ink.width * scale) + 4,
                                                 (int)ceil(ink.height * scale) + 3);

    cairo_t *cr = cairo_create(result->surface);
    cairo_font_options_t *options = fw_font_options_new();
    cairo_set_font_options(cr, options);
    cairo_font_options_destroy(options);
    cairo_set_font_face(cr, cairo_get_font_face(model));
    cairo_set_font_size(cr, size * scale);
    glyph.x -= result->left;
    glyph.y -= result->top;
    cairo_glyph_path(cr, &glyph, 1);
    cairo_fill(cr);
    cairo_destroy(cr);
}

static const mask *mask_for(fw_glyph_masks *masks, cairo_t *cr, fw_face face, unsigned long glyph,
                            int phase)
{
    gint64 key = llround(face.size * 256) << 20 | (gint64)glyph << 3 | phase << 1 | face.weight;
    mask *found = g_hash_table_lookup(masks->by_key, &key);
    if (!found) {
        found = g_new(mask, 1);
        found->key = key;
        render(found, cr, masks->scale, face.size,
               (cairo_glyph_t){glyph, (double)phase / PHASES, 0});
        g_hash_table_insert(masks->by_key, &found->key, found);
    }
    return found;
}

void fw_glyph_masks_draw(fw_glyph_masks *masks, cairo_t *cr, fw_face face,
                         const cairo_glyph_t *glyphs, int count)
{
    for (int i = 0; i < count; i++) {
        double x = round(glyphs[i].x * masks->scale * PHASES) / PHASES;
        double y = round(glyphs[i].y * masks->scale);
        const mask *found =
            mask_for(masks, cr, face, glyphs[i].index, (int)((x - floor(x)) * PHASES));

        cairo_identity_matrix(cr);
        cairo_mask_surface(cr, found->surface, floor(x) + found->left, y + found->top);
        cairo_scale(cr, masks->scale, masks->scale);
    }
}
