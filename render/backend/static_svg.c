/* Cairo's own SVG: text as outlines, which every renderer and printer draws alike. */
#include "backend/backend.h"
#include "backend/paint.h"
#include "base/error.h"

#include <cairo-svg.h>

#define LARGEST_COORDINATE 8e6 /* Cairo's coordinates wrap at 2^23 */

static cairo_status_t collect(void *text, const unsigned char *data, unsigned size)
{
    g_string_append_len(text, (const char *)data, size);
    return CAIRO_STATUS_SUCCESS;
}

static gboolean renumber(const GMatchInfo *match, GString *result, gpointer numbers)
{
    g_autofree char *stem = g_match_info_fetch(match, 1);
    char *old = g_match_info_fetch(match, 2);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, old));
    if (number == 0)
        number = g_hash_table_size(numbers) + 1;
    g_hash_table_insert(numbers, old, GUINT_TO_POINTER(number));
    g_string_append_printf(result, "%s%u", stem, number);
    return FALSE;
}

/* Cairo's ids count all surfaces that the process has made, which differs from run to run. */
static char *with_stable_ids(const GString *svg)
{
    g_autoptr(GRegex) ids = g_regex_new("([\"#](?:surface|image|source-))([0-9]+)",
                                        G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return g_regex_replace_eval(ids, svg->str, (gssize)svg->len, 0, 0, renumber, numbers, NULL);
}

bool fw_write_static_svg(const fw_scene *scene, fw_sink *sink, fw_error **error)
{
    if (scene->height > LARGEST_COORDINATE)
        return fw_fail(error, FW_ERROR_OUTPUT,
                       "the picture is past --static's limit of 8 million px; lower --max-depth");

    g_autoptr(GString) svg = g_string_new(NULL);
    g_autoptr(cairo_surface_t) surface =
        cairo_svg_surface_create_for_stream(collect, svg, scene->width, scene->height);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    if (!fw_paint_surface(scene, surface, 1, error))
        return false;

    g_autofree char *stable = with_stable_ids(svg);
    fw_sink_put(sink, stable);
    return true;
}
