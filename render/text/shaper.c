#include "text/shaper.h"

#include "base/nameless_file.h"

#include <sys/mman.h>
#include <unistd.h>

/* Pango's own cleanup would call GObject directly. */
typedef PangoFontMap font_map;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(font_map, g_object_unref)

struct fw_shaper {
    PangoLayout *layout;
    char *families;
};

/*
 * Fontconfig reads only paths. Cairo remembers fonts by path for the life of the process, so the
 * descriptor must never come to mean another file: it stays open. If this fails, the letters that
 * the bundled font would have drawn come from a system font, measured as such.
 */
static void add_bundled_font(FcConfig *config, fw_weight weight)
{
    fw_slice file = fw_font_file(weight);
#ifdef FW_HAVE_MEMFD_CREATE
    int fd = memfd_create("flamewright-font", MFD_CLOEXEC);
#else
    int fd = fw_open_nameless_file(g_get_tmp_dir());
#endif
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", fd);
    if (write(fd, file.data, file.size) == (ssize_t)file.size && lseek(fd, 0, SEEK_SET) == 0)
        FcConfigAppFontAddFile(config, (const FcChar8 *)path);
}

/* The system's fonts and ours. It is never made current, so the host program does not see it. */
static gpointer load_fonts(G_GNUC_UNUSED gpointer unused)
{
    FcConfig *config = FcInitLoadConfigAndFonts();
    add_bundled_font(config, FW_REGULAR);
    add_bundled_font(config, FW_BOLD);
    return config;
}

cairo_font_options_t *fw_font_options_new(void)
{
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    return options;
}

static PangoLanguage *fixed_language(void)
{
    return pango_language_from_string("en"); /* so that the locale picks no other font */
}

static PangoFontMap *new_font_map(void)
{
    static GOnce fonts = G_ONCE_INIT;
    PangoFontMap *map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    pango_fc_font_map_set_config((PangoFcFontMap *)map, g_once(&fonts, load_fonts, NULL));
    return map;
}

bool fw_shaper_load(fw_error **error)
{
    return fw_load_pango(error);
}

char *fw_shaper_find_family(const char *list)
{
    g_autoptr(font_map) map = new_font_map();
    g_autofree PangoFontFamily **installed = NULL;
    int count = 0;
    pango_font_map_list_families(map, &installed, &count);

    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *lower = g_ascii_strdown(g_strstrip(g_strdelimit(*name, "'\"", ' ')), -1);
        if (g_str_equal(lower, "sans"))
            return g_strdup("sans-serif");
        if (fw_font_is_generic(lower))
            return g_steal_pointer(&lower);
        for (int i = 0; i < count; i++)
            if (g_ascii_strcasecmp(pango_font_family_get_name(installed[i]), lower) == 0)
                return g_strdup(pango_font_family_get_name(installed[i]));
    }
    return NULL;
}

fw_shaper *fw_shaper_new(fw_pool *pool, const char *family)
{
    if (!fw_load_pango(NULL))
        return NULL;
    g_autoptr(font_map) map = new_font_map();
    PangoContext *context = pango_font_map_create_context(map);
    cairo_font_options_t *options = fw_font_options_new();
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_language(context, fixed_language());
    pango_context_set_base_dir(context, PANGO_DIRECTION_LTR);

    fw_shaper *shaper = FW_POOL_ZEROS(pool, fw_shaper, 1);
    shaper->families =
        fw_pool_take(pool, g_strconcat(family ? family : FW_FONT_FAMILY, ",sans-serif", NULL));
    shaper->layout = fw_pool_keep(pool, pango_layout_new(context), g_object_unref);
    g_object_unref(context);
    pango_layout_set_auto_dir(shaper->layout, FALSE); /* as in SVG */
    pango_layout_set_single_paragraph_mode(shaper->layout, TRUE);
    return shaper;
}

static PangoLayoutLine *shape(fw_shaper *shaper, const char *text, fw_face face)
{
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, shaper->families);
    pango_font_description_set_weight(font, face.weight == FW_BOLD ? PANGO_WEIGHT_BOLD
                                                                   : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, face.size * PANGO_SCALE);
    pango_layout_set_font_description(shaper->layout, font);
    pango_font_description_free(font);

    pango_layout_set_text(shaper->layout, text, -1);
    return pango_layout_get_line_readonly(shaper->layout, 0);
}

double fw_shaper_width(fw_shaper *shaper, const char *text, fw_face face)
{
    PangoRectangle extent;
    pango_layout_line_get_extents(shape(shaper, text, face), NULL, &extent);
    return pango_units_to_double(extent.width);
}

void fw_shaper_draw(fw_shaper *shaper, cairo_t *cr, const char *text, fw_face face)
{
    pango_cairo_show_layout_line(cr, shape(shaper, text, face));
}

void fw_shaper_graphemes(const char *text, GArray *ends)
{
    int count = (int)g_utf8_strlen(text, -1) + 1;
    g_autofree PangoLogAttr *positions = g_new(PangoLogAttr, count);
    bool has_pango = fw_load_pango(NULL);
    if (has_pango)
        pango_get_log_attrs(text, (int)strlen(text), -1, fixed_language(), positions, count);

    const char *at = text;
    for (int i = 1; i < count; i++) {
        at = g_utf8_next_char(at);
        size_t end = (size_t)(at - text);
        if (!has_pango || positions[i].is_cursor_position)
            g_array_append_val(ends, end);
    }
}
