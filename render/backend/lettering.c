#include "backend/lettering.h"

#include "backend/glyph_masks.h"
#include "text/shaper.h"

struct fw_lettering {
    fw_pool *pool;
    cairo_t *cr;
    const char *family;
    cairo_font_face_t *faces[FW_WEIGHT_COUNT];
    fw_glyph_masks *masks; /* NULL unless drawing pixels */
    fw_shaper *shaper;     /* NULL until needed */
    GArray *glyphs;        /* cairo_glyph_t */
    GArray *clusters;      /* cairo_text_cluster_t */
};

static const cairo_user_data_key_t lacks_pango;

static void close_library(void *library)
{
    FT_Done_FreeType(library);
}

/* Cairo may hold a face long after we let go, so the face owns its FreeType library. */
static cairo_font_face_t *open_face(fw_pool *pool, fw_weight weight)
{
    static const cairo_user_data_key_t owner;
    fw_slice file = fw_font_file(weight);
    FT_Library library = NULL;
    FT_Face outlines = NULL;
    if (FT_Init_FreeType(&library) ||
        FT_New_Memory_Face(library, (const FT_Byte *)file.data, (FT_Long)file.size, 0, &outlines)) {
        close_library(library);
        return NULL;
    }
    cairo_font_face_t *face = cairo_ft_font_face_create_for_ft_face(outlines, FT_LOAD_NO_HINTING);
    cairo_font_face_set_user_data(face, &owner, library, close_library);
    return fw_pool_keep(pool, face, (GDestroyNotify)cairo_font_face_destroy);
}

fw_lettering *fw_lettering_new(cairo_t *cr, double pixel_scale, const char *family)
{
    cairo_font_options_t *options = fw_font_options_new();
    cairo_set_font_options(cr, options);
    cairo_font_options_destroy(options);

    fw_pool *pool = fw_pool_new();
    return FW_POOL_NEW(pool, fw_lettering, pool, .cr = cr, .family = family,
                       .faces = {open_face(pool, FW_REGULAR), open_face(pool, FW_BOLD)},
                       .masks = pixel_scale > 0 ? fw_glyph_masks_new(pool, pixel_scale) : NULL,
                       .glyphs = fw_pool_array(pool, sizeof(cairo_glyph_t)),
                       .clusters = fw_pool_array(pool, sizeof(cairo_text_cluster_t)));
}

void fw_lettering_free(fw_lettering *lettering)
{
    fw_pool_free(lettering ? lettering->pool : NULL);
}

static void set_glyphs(fw_lettering *lettering, const fw_text *text)
{
    g_array_set_size(lettering->glyphs, 0);
    g_array_set_size(lettering->clusters, 0);
    double x = text->x;
    for (const char *at = text->text; *at; at = g_utf8_next_char(at)) {
        fw_glyph glyph = fw_font_glyph(text->face.weight, at);
        cairo_glyph_t placed = {glyph.id, x, text->y};
        cairo_text_cluster_t cluster = {(int)(g_utf8_next_char(at) - at), 1};
        g_array_append_val(lettering->glyphs, placed);
        g_array_append_val(lettering->clusters, cluster);
        x += glyph.advance * text->face.size;
    }
}

static void draw_shaped(fw_lettering *lettering, const fw_text *text)
{
    if (!lettering->shaper)
        lettering->shaper = fw_shaper_new(lettering->pool, lettering->family);
    cairo_move_to(lettering->cr, text->x, text->y);
    fw_shaper_draw(lettering->shaper, lettering->cr, text->text, text->face);
    cairo_new_path(lettering->cr);
}

void fw_lettering_draw(fw_lettering *lettering, const fw_text *text)
{
    if (text->extent.is_shaped) {
        if (fw_load_pango(NULL))
            draw_shaped(lettering, text);
        else
            cairo_set_user_data(lettering->cr, &lacks_pango, (void *)&lacks_pango, NULL);
        return;
    }

    cairo_t *cr = lettering->cr;
    set_glyphs(lettering, text);
    const cairo_glyph_t *glyphs = (const cairo_glyph_t *)lettering->glyphs->data;
    int count = (int)lettering->glyphs->len;
    cairo_set_font_face(cr, lettering->faces[text->face.weight]);
    cairo_set_font_size(cr, text->face.size);
    if (lettering->masks)
        fw_glyph_masks_draw(lettering->masks, cr, text->face, glyphs, count);
    else
        cairo_show_text_glyphs(cr, text->text, -1, glyphs, count,
                               (const cairo_text_cluster_t *)lettering->clusters->data, count, 0);
}

bool fw_lettering_check(cairo_t *cr, fw_error **error)
{
    return !cairo_get_user_data(cr, &lacks_pango) || fw_load_pango(error);
}
