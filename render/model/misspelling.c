#include "model/misspelling.h"

char *fw_advise_on_pattern(const fw_pattern *pattern, const fw_frame *frames, size_t count,
                           const char *advice)
{
    g_autofree const char **names = g_new0(const char *, count);
    for (size_t id = 1; id < count; id++)
        names[id - 1] = frames[id].name;
    const char *nearest = fw_nearest_name(g_regex_get_pattern(pattern->regex), names);
    return nearest ? g_strdup_printf("did you mean '%s'?", nearest) : g_strdup(advice);
}
