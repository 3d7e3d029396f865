#include "builds.h"

#include "input_folders.h"
#include "inputs.h"

enum {
    MOST_BUILDS = 2000 /* that fw_history_add() takes */
};

/* Without what says its format, since the rest may have dots of its own, as "v1.2" does. */
static char *name_of(const char *path)
{
    static const char *const endings =
        "(?<=.)(\\.(gz|zst|xz|bz2|lz4|zip|tar|tgz|pb|pprof|prof|profile|perf|"
        "data|txt|out|log|json|folded|collapsed|jfr|speedscope|"
        "cpuprofile|heapprofile|callgrind|pstats|dump))+$";
    g_autofree char *name = g_filename_display_basename(path);
    static GRegex *regex;
    regex = regex ? regex : g_regex_new(endings, G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace_literal(regex, name, -1, 0, "", 0, NULL);
}

/* Where all have one name, as in 1/cpu.prof and 2/cpu.prof, their folders name them. */
static char **name_all(char *const *paths)
{
    guint count = g_strv_length((char **)paths);
    char **names = g_new0(char *, count + 1);
    bool are_alike = count > 1;
    for (guint i = 0; i < count; i++) {
        names[i] = name_of(paths[i]);
        are_alike &= g_str_equal(names[i], names[0]);
    }
    for (guint i = 0; are_alike && i < count; i++) {
        g_autofree char *folder = g_path_get_dirname(paths[i]);
        g_free(names[i]);
        names[i] = g_filename_display_basename(folder);
    }
    return names;
}

static int in_natural_order(gconstpointer left, gconstpointer right)
{
    g_autofree char *one = name_of(*(char *const *)left);
    g_autofree char *other = name_of(*(char *const *)right);
    g_autofree char *a = g_utf8_collate_key_for_filename(one, -1);
    g_autofree char *b = g_utf8_collate_key_for_filename(other, -1);
    return strcmp(a, b);
}

char **builds_in_folder(const char *folder, const arguments *given, exit_status *status)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    *status = input_folder_list_builds(folder, given, paths);
    if (*status != EXIT_DONE)
        return NULL;
    g_ptr_array_sort(paths, in_natural_order);
    g_ptr_array_add(paths, NULL);
    return (char **)g_ptr_array_steal(paths, NULL);
}

static exit_status read_folder(GPtrArray *runs, const char *path, const arguments *given)
{
    g_auto(GStrv) files = g_strdupv((char *[]){(char *)path, NULL});
    exit_status status = input_folders_expand_list(&files, given);
    return status == EXIT_DONE ? inputs_read_runs(runs, files, given) : status;
}

static exit_status add_build(fw_history *history, const char *name, const GPtrArray *runs)
{
    fw_error *error = NULL;
    return fw_history_add(history, name, (const fw_profile **)runs->pdata, runs->len, &error)
               ? EXIT_DONE
               : complain_of(error);
}

exit_status builds_read(fw_history *history, char *const *paths, const arguments *given)
{
    if (g_strv_length((char **)paths) > MOST_BUILDS)
        return complain(EXIT_USAGE,
                        "a history is past the limit of 2,000 builds; give only the latest");
    g_auto(GStrv) names = name_all(paths);
    g_autoptr(read_queue) queue = inputs_queue_runs(paths, given);
    for (size_t i = 0; paths[i]; i++) {
        g_autoptr(GPtrArray) runs = inputs_new_runs();
        messages_excuse(given->strict ? NULL : "that build is a gap");
        exit_status status = input_folder_is_at(paths[i]) ? read_folder(runs, paths[i], given)
                                                          : read_queue_take(queue, i, runs);
        status = status == EXIT_DONE ? add_build(history, names[i], runs) : status;
        messages_excuse(NULL);
        if (status == EXIT_FAILED && !given->strict)
            fw_history_add(history, names[i], NULL, 0, NULL);
        else if (status != EXIT_DONE)
            return status;
    }
    return EXIT_DONE;
}
