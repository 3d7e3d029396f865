#include "settings.h"

static void setting_clear(gpointer data)
{
    g_free(((setting *)data)->name);
    g_free(((setting *)data)->value);
}

GArray *settings_new(void)
{
    GArray *settings = g_array_new(FALSE, FALSE, sizeof(setting));
    g_array_set_clear_func(settings, setting_clear);
    return settings;
}

void settings_add(GArray *settings, const char *name, const char *value, const char *origin)
{
    setting added = {g_strdup(name), g_strdup(value), origin};
    g_array_append_val(settings, added);
}

bool settings_have(const GArray *settings, const char *name)
{
    for (unsigned i = 0; i < settings->len; i++)
        if (g_str_equal(g_array_index(settings, setting, i).name, name))
            return true;
    return false;
}

const fw_option *setting_option(const char *name)
{
    const fw_option *option = NULL;
    for (size_t i = 0; (option = fw_option_at(i)); i++)
        if (g_str_equal(fw_option_get_name(option), name))
            break;
    return option;
}

bool setting_names_side(const char *name)
{
    return g_str_equal(name, "before") || g_str_equal(name, "after") ||
           g_str_equal(name, "baseline");
}

bool setting_exists(const char *name)
{
    return setting_option(name) || setting_names_side(name) ||
           g_strv_contains((const char *const[]){"output", "format", "quiet", NULL}, name);
}

bool setting_is_repeatable(const char *name)
{
    const fw_option *option = setting_option(name);
    return option ? fw_option_is_repeatable(option)
                  : g_str_equal(name, "output") || setting_names_side(name);
}
