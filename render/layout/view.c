#include "layout/view.h"

#define LIST_VIEW(name) &fw_view_##name,

const fw_view *fw_view_named(const char *name)
{
    static const fw_view *const views[] = {FW_VIEWS(LIST_VIEW)};
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++)
        if (g_ascii_strcasecmp(views[i]->name, name) == 0)
            return views[i];
    return NULL;
}
