#include "layout/preset.h"

#include "layout/colour.h"
#include "text/shaper.h"

#include <math.h>

#define POINT (96.0 / 72) /* pixels */

static const struct {
    double width, font_size, scale;
    fw_theme theme;
    fw_medium medium;
} presets[] = {
    [FW_PRESET_README] = {830, 12, 2, FW_THEME_AUTO, {12, 0, 300e3, true}},
    [FW_PRESET_SLIDE] = {1920, 20, 1, FW_THEME_LIGHT, {48, 1080, 0, true}},
    /* On paper, the page has the margins. */
    [FW_PRESET_COLUMN] = {240 * POINT, 7 * POINT, 2, FW_THEME_LIGHT, {1, 0, 0, true}},
    [FW_PRESET_PAGE] = {504 * POINT, 7 * POINT, 2, FW_THEME_LIGHT, {1, 0, 0, true}},
    [FW_PRESET_NONE] = {1200, 12, 2, FW_THEME_AUTO, {12, 0, 0, false}},
};

static bool settle_font(fw_options *options, fw_error **error)
{
    const char *wanted = options->font_family;
    g_autofree char *family = wanted ? fw_shaper_find_family(wanted) : NULL;
    options->font_family = family ? g_string_chunk_insert(options->texts, family) : NULL;
    if (family || !wanted)
        return true;
    g_autofree char *message = g_strdup_printf(
        "the font '%s' is not installed, so the bundled one is used; `fc-list : family` lists the "
        "others",
        wanted);
    return fw_options_warn(options, message, error);
}

static fw_theme theme_for(const fw_options *options)
{
    if (options->theme != FW_THEME_AUTO)
        return options->theme;
    if (options->background.type == FW_PAINT_RGB)
        return fw_is_dark(options->background.rgb) ? FW_THEME_DARK : FW_THEME_LIGHT;
    return presets[options->preset].theme;
}

bool fw_settle_options(fw_options *options, fw_medium *medium, fw_error **error)
{
    fw_preset preset = options->preset;
    *medium = presets[preset].medium;
    if (options->size.width) {
        options->width = options->size.width;
        medium->height = options->size.height;
        medium->is_still = true;
    } else if (options->width) {
        medium->height = round(medium->height * options->width / presets[preset].width);
    }

    if (!options->scale)
        options->scale = options->width ? 1 : presets[preset].scale;
    if (!options->width)
        options->width = round(presets[preset].width);
    if (!options->font_size)
        options->font_size = presets[preset].font_size;
    if (!options->row_height)
        options->row_height = round(1.5 * options->font_size);
    if (options->inverted && options->view == FW_VIEW_FLAME)
        options->view = FW_VIEW_ICICLE;
    medium->margin = MIN(medium->margin, floor(options->width / 8));
    options->theme = theme_for(options);
    return settle_font(options, error);
}
