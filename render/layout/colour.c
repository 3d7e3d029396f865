#include "layout/colour.h"

#include <math.h>
#include <pthread.h>

/* The light that each level of an sRGB channel stands for. Every label asks for dozens. */
static double levels[256];

static void fill_levels(void)
{
    for (unsigned i = 0; i < G_N_ELEMENTS(levels); i++) {
        double level = i / 255.0;
        levels[i] = level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
    }
}

static double luminance(uint32_t rgb)
{
    /* Not GLib's once, whose locking a program's ThreadSanitizer cannot see. */
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_levels);
    return 0.0722 * levels[rgb & 0xff] + 0.7152 * levels[rgb >> 8 & 0xff] +
           0.2126 * levels[rgb >> 16 & 0xff];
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

fw_colour fw_given_fill(uint32_t rgb, fw_theme theme, const fw_colour *others, size_t count)
{
    const fw_colour fixed[] = {FW_BACKGROUND, FW_INK,     FW_MUTED_INK, FW_SHARE_INK, FW_BAR,
                               FW_UNMATCHED,  FW_MATCHED, FW_RULE,      FW_HATCH};
    for (size_t i = 0; theme == FW_THEME_AUTO && i < G_N_ELEMENTS(fixed) + count; i++) {
        fw_colour taken = i < count ? others[i] : fixed[i - count];
        if (taken.light == rgb)
            return taken;
    }
    return (fw_colour){rgb, rgb};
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
