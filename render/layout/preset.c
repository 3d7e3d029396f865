#include "layout/preset.h"

#include "base/limits.h"
#include "text/shaper.h"

#include <math.h>

#define POINT (96.0 / 72) /* pixels */
#define DEFAULT_LANES 50

static const struct {
    double width, font_size, scale;
    fw_theme theme;
    double margin, height, most_height, most_bytes;
    int usual_rows, most_rows;
} presets[] = {
    [FW_PRESET_README] = {830, 12, 2, FW_THEME_AUTO, 12, 0, 699, 300e3, 10, 28},
    [FW_PRESET_SLIDE] = {1920, 20, 1, FW_THEME_LIGHT, 48, 1080, 0, 0, 15, 28},
    /* On paper, the page has the margins. */
    [FW_PRESET_COLUMN] = {240 * POINT, 7 * POINT, 2, FW_THEME_LIGHT, 1, 0, 0, 0, 9, 24},
    [FW_PRESET_PAGE] = {504 * POINT, 7 * POINT, 2, FW_THEME_LIGHT, 1, 0, 0, 0, 12, 32},
    [FW_PRESET_NONE] = {1200, 12, 2, FW_THEME_AUTO, 12, 0, 0, 0, 0, 0},
};

bool fw_page_choose_font(fw_page_settings *settings, const fw_messages *messages, fw_error **error)
{
    const char *wanted = settings->font_family;
    if (wanted && !fw_shaper_load(error))
        return false;
    g_autofree char *family = wanted ? fw_shaper_find_family(wanted) : NULL;
    settings->font_family = g_intern_string(family);
    if (family || !wanted)
        return true;
    g_autofree char *message = g_strdup_printf(
        "the font '%s' is not installed, so the bundled one is used; `fc-list : family` lists the "
        "others",
        wanted);
    return fw_warn(messages, message, error);
}

fw_theme fw_page_theme(const fw_page_settings *settings)
{
    if (settings->theme != FW_THEME_AUTO)
        return settings->theme;
    if (settings->background.type == FW_PAINT_RGB)
        return fw_is_dark(settings->background.rgb) ? FW_THEME_DARK : FW_THEME_LIGHT;
    return presets[settings->preset].theme;
}

fw_page_settings fw_page_settle(fw_page_settings settings)
{
    fw_preset preset = settings.preset;
    settings.height = presets[preset].height;
    settings.most_bytes = presets[preset].most_bytes;
    if (preset != FW_PRESET_NONE && !settings.size.width)
        settings.most_height = presets[preset].most_height;
    settings.usual_rows = presets[preset].usual_rows;
    settings.most_rows =
        MAX(presets[preset].most_rows,
            preset == FW_PRESET_NONE ? 0 : MIN(settings.max_depth, FW_DEFAULT_MAX_ROWS));
    settings.is_still = preset != FW_PRESET_NONE || settings.size.width;
    settings.max_lanes = DEFAULT_LANES;
    if (settings.size.width) {
        settings.width = settings.size.width;
        settings.height = settings.size.height;
    } else if (settings.width) {
        settings.height = round(settings.height * settings.width / presets[preset].width);
    }

    if (!settings.scale)
        settings.scale = settings.width ? 1 : presets[preset].scale;
    if (!settings.width)
        settings.width = round(presets[preset].width);
    if (!settings.font_size)
        settings.font_size = presets[preset].font_size;
    if (!settings.row_height)
        settings.row_height = round(1.5 * settings.font_size);
    settings.margin = MIN(presets[preset].margin, floor(settings.width / 8));
    settings.theme = fw_page_theme(&settings);
    return settings;
}
