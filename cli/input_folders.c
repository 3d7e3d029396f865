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

bool input_folder_is_at(const char *path)
{
    return !g_str_equal(path, "-") && g_file_test(path, G_FILE_TEST_IS_DIR) &&
           !perf_data_is_at(path);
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

static void name_skipped(GString *names, unsigned earlier, const char *path)
{
    if (earlier < MOST_NAMED)
        g_string_append_printf(names, "%s%s", earlier > 0 ? ", " : "", strrchr(path, '/') + 1);
}

static exit_status choose_profiles(const char *folder, const GArray *entries, GStrvBuilder *paths)
{
    bool has_sure = false;
    for (unsigned i = 0; i < entries->len; i++)
        has_sure |= is_surely_read(&g_array_index(entries, entry, i));

    g_autoptr(GString) names = g_string_new(NULL);
    unsigned skipped = 0;
    for (unsigned i = 0; i < entries->len; i++) {
        const entry *file = &g_array_index(entries, entry, i);
        if (is_surely_read(file) || (file->content == FW_CONTENT_DOUBTFUL && !has_sure))
            g_strv_builder_add(paths, file->path);
        else
            name_skipped(names, skipped++, file->path);
    }
    if (skipped > MOST_NAMED)
        g_string_append_printf(names, " and %u more", skipped - MOST_NAMED);

    if (skipped == entries->len)
        return complain(EXIT_FAILED,
                        "%s: the folder holds no profile that can be read%s%s; check where the "
                        "runs were written",
                        folder, skipped > 0 ? ", only " : "", names->str);
    if (skipped > 0)
        remark("%s: skipped what is no profile: %s", folder, names->str);
    return EXIT_DONE;
}

static exit_status add_folder(GStrvBuilder *paths, const char *folder, const fw_options *options)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(entry));
    g_array_set_clear_func(entries, clear_entry);
    exit_status status = list_entries(folder, entries);
    for (unsigned i = 0; i < entries->len && status == EXIT_DONE; i++)
        status = identify(&g_array_index(entries, entry, i), options);
    return status == EXIT_DONE ? choose_profiles(folder, entries, paths) : status;
}

exit_status input_folders_expand(char ***paths, const fw_options *options)
{
    g_autoptr(GStrvBuilder) expanded = g_strv_builder_new();
    exit_status status = EXIT_DONE;
    for (char **path = *paths; *path && status == EXIT_DONE; path++) {
        if (input_folder_is_at(*path))
            status = add_folder(expanded, *path, options);
        else
            g_strv_builder_add(expanded, *path);
    }
    g_strfreev(*paths);
    *paths = g_strv_builder_end(expanded);
    return status;
}
