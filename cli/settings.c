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
