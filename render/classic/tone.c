#include "classic/tone.h"

#include <math.h>

/* These give about the strength of the default palette. */
enum {
    LEAST_WHITE = 42,   /* percent of a light colour */
    WHITE_REMOVED = 64, /* percent of that, to make it dark */
};

/* A share's ink is fainter than a label's, so what suits it suits both. */
static uint32_t lighten(uint32_t rgb)
{
    uint32_t white = LEAST_WHITE;
    while (fw_contrast(fw_mix(rgb, 0xffffff, white), FW_SHARE_INK.light) < FW_LEAST_CONTRAST)
        white++;
    return fw_mix(rgb, 0xffffff, white);
}

/* Taking the same from each channel keeps the hue, and so does scaling them. */
static uint32_t deepen(uint32_t rgb, uint32_t brightest)
{
    const uint32_t channels[] = {rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff};
    uint32_t white = MIN(channels[0], MIN(channels[1], channels[2])) * WHITE_REMOVED / 100;
    uint32_t peak = MAX(channels[0], MAX(channels[1], channels[2])) - white;
    uint32_t deep = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++)
        deep = deep << 8 | (channels[i] - white) * brightest / peak;
    return deep;
}

/* What is paler in the light theme is darker in the dark one: nearer the background in both. */
static uint32_t darken(uint32_t light)
{
    double spare = fw_contrast(light, FW_SHARE_INK.light) - FW_LEAST_CONTRAST;
    double wanted = FW_LEAST_CONTRAST + 0.2 + sqrt(spare);
    uint32_t brightest = 0;
    for (uint32_t step = 0x80; step > 0; step /= 2)
        if (fw_contrast(deepen(light, brightest + step), FW_SHARE_INK.dark) >= wanted &&
            fw_is_dark(deepen(light, brightest + step)))
            brightest += step;
    return deepen(light, brightest);
}

fw_colour fw_tone(uint32_t rgb)
{
    uint32_t light = lighten(rgb);
    return (fw_colour){light, darken(light)};
}
