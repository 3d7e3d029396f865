/* Cairo's own SVG: text as outlines, which every renderer and printer draws alike. */
#include "backend/backend.h"
#include "backend/markup.h"
#include "backend/paint.h"
#include "base/error.h"
#include "graphics/graphics.h"
#include "model/index.h"

#define LARGEST_COORDINATE 8e6 /* Cairo's coordinates wrap at 2^23 */

static cairo_status_t collect(void *text, const unsigned char *data, unsigned size)
{
    g_string_append_len(text, (const char *)data, size);
    return CAIRO_STATUS_SUCCESS;
}

typedef struct renaming {
    GHashTable *numbers; /* from Cairo's id to ours */
    uint32_t document;
} renaming;

static gboolean rename_id(const GMatchInfo *match, GString *result, gpointer closure)
{
    const renaming *ids = closure;
    g_autofree char *lead = g_match_info_fetch(match, 1);
    char *old = g_match_info_fetch(match, 2);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(ids->numbers, old));
    if (number == 0)
        number = g_hash_table_size(ids->numbers) + 1;
    g_hash_table_insert(ids->numbers, old, GUINT_TO_POINTER(number));
    g_string_append_printf(result, "%sfw%06x-%u", lead, ids->document & 0xffffff, number);
    return FALSE;
}

static char *with_ids_of(const GString *svg, uint32_t document)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("( id=\"|href=\"#|url\\(#)([\\w-]+)", G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return g_regex_replace_eval(pattern, svg->str, (gssize)svg->len, 0, 0, rename_id,
                                &(renaming){numbers, document}, NULL);
}

/*
 * Some of Cairo's ids count all surfaces that the process has made, which differs from run to run.
 * The others are the same in every file, so two pictures in one page would share their glyphs.
 */
static char *with_own_ids(const GString *svg)
{
    g_autofree char *neutral = with_ids_of(svg, 0);
    return with_ids_of(svg, fw_hash_text(neutral));
}

bool fw_write_static_svg(const fw_scene *scene, fw_sink *sink, fw_error **error)
{
    if (scene->height > LARGEST_COORDINATE)
        return fw_fail(error, FW_ERROR_OUTPUT,
                       "the picture is past --static's limit of 8 million px; lower --max-depth");

    g_autoptr(GString) svg = g_string_new(NULL);
    if (!fw_load_cairo(error))
        return false;
    g_autoptr(cairo_surface_t) surface =
        cairo_svg_surface_create_for_stream(collect, svg, scene->width, scene->height);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    if (!fw_paint_surface(scene, surface, 1, error))
        return false;

    g_autofree char *text = with_own_ids(svg);
    const char *tag_end = strchr(strstr(text, "<svg"), '>');
    fw_sink_write(sink, text, (size_t)(tag_end - text));
    fw_markup_describe(scene, sink);
    fw_sink_put(sink, tag_end + strlen(">\n"));
    return true;
}
