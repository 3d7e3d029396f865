#include "text/ruler.h"

#include "text/shaper.h"

#include <math.h>

struct fw_ruler {
    fw_pool *pool;
    const char *family;
    fw_shaper *shaper; /* NULL until needed */
};

fw_ruler *fw_ruler_new(fw_pool *pool, const char *family)
{
    return FW_POOL_NEW(pool, fw_ruler, pool, .family = family);
}

/* May stop early, with some width above `limit`, once the text is known to be wider than that. */
static fw_extent measure_up_to(fw_ruler *ruler, const char *text, fw_face face, double limit)
{
    fw_extent extent = {0};
    for (const char *at = text; *at && extent.width <= limit; at = g_utf8_next_char(at)) {
        fw_glyph glyph = fw_font_glyph(face.weight, at);
        bool is_bundled = glyph.id != 0 && !ruler->family;
        extent.is_shaped |= !is_bundled;
        /* Even with joined and combining characters, other fonts take more room than this. */
        extent.width += face.size * (is_bundled ? glyph.advance : 0.05);
    }
    if (!extent.is_shaped || extent.width > limit)
        return extent;

    if (!ruler->shaper)
        ruler->shaper = fw_shaper_new(ruler->pool, ruler->family);
    extent.width = ruler->shaper ? fw_shaper_width(ruler->shaper, text, face)
                                 : face.size * (double)g_utf8_strlen(text, -1); /* at the most */
    return extent;
}

fw_extent fw_ruler_measure(fw_ruler *ruler, const char *text, fw_face face)
{
    return measure_up_to(ruler, text, face, INFINITY);
}

bool fw_ruler_fits(fw_ruler *ruler, const char *text, fw_face face, double room)
{
    return measure_up_to(ruler, text, face, room).width <= room;
}
