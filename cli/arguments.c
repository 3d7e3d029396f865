#include "arguments.h"

#include <string.h>

void paths_insert(char ***paths, unsigned index, const char *path)
{
    unsigned count = g_strv_length(*paths);
    *paths = g_renew(char *, *paths, count + 2);
    memmove(*paths + index + 1, *paths + index, (count + 1 - index) * sizeof(char *));
    (*paths)[index] = g_strdup(path);
}

void paths_add(char ***paths, const char *path)
{
    paths_insert(paths, g_strv_length(*paths), path);
}

char **arguments_all_inputs(const arguments *parsed)
{
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)parsed->inputs);
    g_strv_builder_addv(all, (const char **)parsed->before);
    g_strv_builder_addv(all, (const char **)parsed->after);
    g_strv_builder_addv(all, (const char **)parsed->baseline);
    g_strv_builder_addv(all, (const char **)parsed->side_files);
    return g_strv_builder_end(all);
}

void arguments_clear(arguments *parsed)
{
    fw_options_free(parsed->options);
    g_strfreev(parsed->inputs);
    g_strfreev(parsed->outputs);
    g_strfreev(parsed->before);
    g_strfreev(parsed->after);
    g_strfreev(parsed->baseline);
    g_strfreev(parsed->side_files);
    g_free(parsed->format);
    g_free(parsed->history);
}
