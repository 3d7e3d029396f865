#include "layout/colour.h"

#include <math.h>

static double luminance(uint32_t rgb)
{
    const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (unsigned i = 0; i < G_N_ELEMENTS(weights); i++) {
        double level = (rgb >> 8 * i & 0xff) / 255.0;
        sum += weights[i] * (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
    }
    return sum;
}

double fw_contrast(uint32_t a, uint32_t b)
{
    double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return ratio >= 1 ? ratio : 1 / ratio;
}

uint32_t fw_mix(uint32_t from, uint32_t to, uint32_t percent)
{
    uint32_t mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8)
        mixed |= ((from >> shift & 0xff) * (100 - percent) + (to >> shift & 0xff) * percent) / 100
                 << shift;
    return mixed;
}

bool fw_is_dark(uint32_t rgb)
{
    return fw_contrast(rgb, 0xffffff) > fw_contrast(rgb, 0);
}

fw_colour fw_legible(fw_colour ink, fw_colour ground, fw_theme theme)
{
    if ((theme == FW_THEME_DARK || fw_contrast(ink.light, ground.light) >= FW_LEAST_CONTRAST) &&
        (theme == FW_THEME_LIGHT || fw_contrast(ink.dark, ground.dark) >= FW_LEAST_CONTRAST))
        return ink;

    /* SVG finds a dark colour by its light one. So no two pairs may start alike, and since the
     * viewer writes dark colours itself, none may end as another starts. */
    static const fw_colour extremes[2][2] = {
        {{0x000001, 0x000002}, {0x000000, 0xfffffc}},
        {{0xfffffd, 0x000002}, {0xfffffe, 0xfffffc}},
    };
    return extremes[fw_is_dark(ground.light)][fw_is_dark(ground.dark)];
}
