#include "input_folders.h"

#include "perf_data.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

enum {
    MOST_NAMED = 20 /* of the skipped files */
};

typedef struct entry {
    char *path;
    fw_content content;
} entry;

static void clear_entry(gpointer item)
{
    g_free(((entry *)item)->path);
}

static int by_path(gconstpointer a, gconstpointer b)
{
    return strcmp(((const entry *)a)->path, ((const entry *)b)->path);
}

bool input_is_instruments_trace(const char *path)
{
    return (g_str_has_suffix(path, ".trace") || g_str_has_suffix(path, ".trace/")) &&
           g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool input_folder_is_at(const char *path)
{
    return !g_str_equal(path, "-") && g_file_test(path, G_FILE_TEST_IS_DIR) &&
           !perf_data_is_at(path) && !input_is_instruments_trace(path);
}

static exit_status list_entries(const char *folder, GArray *entries)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return complain(EXIT_FAILED, "%s: cannot list the folder: %s; check its permissions",
                        folder, g_strerror(errno));
    for (const struct dirent *found; (found = readdir(listing));)
        if (found->d_name[0] != '.')
            g_array_append_vals(entries,
                                &(entry){.path = g_build_filename(folder, found->d_name, NULL)}, 1);
    closedir(listing);
    g_array_sort(entries, by_path);
    return EXIT_DONE;
}

/* perf moves an earlier recording to NAME.old, and editors leave NAME~. Neither is another run. */
static bool is_backup(const char *path)
{
    return g_str_has_suffix(path, ".old") || g_str_has_suffix(path, "~");
}

static exit_status identify(entry *file, const fw_options *options)
{
    fw_error *error = NULL;
    file->content = FW_CONTENT_OTHER;
    if (is_backup(file->path))
        return EXIT_DONE;
    if (perf_data_is_at(file->path))
        file->content = FW_CONTENT_PROFILE;
    else if (!fw_content_of_file(file->path, options, &file->content, &error))
        return complain_of(error);
    return EXIT_DONE;
}

static bool is_surely_read(const entry *file)
{
    return file->content == FW_CONTENT_PROFILE || file->content == FW_CONTENT_ARCHIVE;
}

/* The names of the first few, for a message. */
static char *list_names(const GPtrArray *paths)
{
    GString *names = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(paths->len, MOST_NAMED); i++)
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", strrchr(paths->pdata[i], '/') + 1);
    if (paths->len > MOST_NAMED)
        g_string_append_printf(names, " and %u more", paths->len - MOST_NAMED);
    return g_string_free(names, FALSE);
}

/* A warning, since a run that failed may have left such a file in place of its profile. */
static exit_status warn_of_skipped(const char *folder, const GPtrArray *skipped, bool is_strict)
{
    if (skipped->len == 0)
        return EXIT_DONE;
    g_autofree char *names = list_names(skipped);
    g_autofree char *message = g_strdup_printf("%s: skipped what is no run: %s", folder, names);
    if (is_strict)
        return complain(EXIT_FAILED, "%s (an error because of --strict)", message);
    remark("warning: %s", message);
    return EXIT_DONE;
}

static exit_status choose_profiles(const char *folder, const GArray *entries, bool is_strict,
                                   GStrvBuilder *paths)
{
    bool has_sure = false;
    for (unsigned i = 0; i < entries->len; i++)
        has_sure |= is_surely_read(&g_array_index(entries, entry, i));

    g_autoptr(GPtrArray) skipped = g_ptr_array_new();
    unsigned chosen = 0;
    for (unsigned i = 0; i < entries->len; i++) {
        const entry *file = &g_array_index(entries, entry, i);
        if (is_surely_read(file) || (file->content == FW_CONTENT_DOUBTFUL && !has_sure)) {
            g_strv_builder_add(paths, file->path);
            chosen++;
        } else if (file->content != FW_CONTENT_UNSUPPORTED) { /* which has had its warning */
            g_ptr_array_add(skipped, file->path);
        }
    }
    if (chosen > 0)
        return warn_of_skipped(folder, skipped, is_strict);

    g_autofree char *names = list_names(skipped);
    return complain(EXIT_FAILED,
                    "%s: the folder holds no profile that can be read%s%s; check where the runs "
                    "were written",
                    folder, *names ? ", only " : "", names);
}

static exit_status add_folder(GStrvBuilder *paths, const char *folder, const arguments *given)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(entry));
    g_array_set_clear_func(entries, clear_entry);
    exit_status status = list_entries(folder, entries);
    for (unsigned i = 0; i < entries->len && status == EXIT_DONE; i++)
        status = identify(&g_array_index(entries, entry, i), given->options);
    return status == EXIT_DONE ? choose_profiles(folder, entries, given->strict, paths) : status;
}

/* One that cannot be told stays, to be a gap. */
exit_status input_folder_list_builds(const char *folder, const arguments *given, GPtrArray *paths)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(entry));
    g_array_set_clear_func(entries, clear_entry);
    exit_status status = list_entries(folder, entries);
    g_autoptr(GPtrArray) skipped = g_ptr_array_new();
    for (unsigned i = 0; i < entries->len; i++) {
        char *path = g_array_index(entries, entry, i).path;
        fw_content content = FW_CONTENT_PROFILE;
        if (!g_file_test(path, G_FILE_TEST_IS_DIR) && !perf_data_is_at(path))
            fw_content_of_file(path, NULL, &content, NULL);
        if (content == FW_CONTENT_OTHER || is_backup(path))
            g_ptr_array_add(skipped, path);
        else
            g_ptr_array_add(paths, g_strdup(path));
    }
    return status == EXIT_DONE ? warn_of_skipped(folder, skipped, given->strict) : status;
}

exit_status input_folders_expand_list(char ***paths, const arguments *given)
{
    g_autoptr(GStrvBuilder) expanded = g_strv_builder_new();
    exit_status status = EXIT_DONE;
    for (char **path = *paths; *path && status == EXIT_DONE; path++) {
        if (input_folder_is_at(*path))
            status = add_folder(expanded, *path, given);
        else
            g_strv_builder_add(expanded, *path);
    }
    g_strfreev(*paths);
    *paths = g_strv_builder_end(expanded);
    return status;
}

exit_status input_folders_expand(arguments *given)
{
    char ***lists[] = {&given->before, &given->after, &given->inputs};
    exit_status status = EXIT_DONE;
    for (size_t i = 0; i < G_N_ELEMENTS(lists) && status == EXIT_DONE; i++)
        status = input_folders_expand_list(lists[i], given);
    return status;
}
