#include "read/maps/search.h"

#include "base/limits.h"
#include "base/printable.h"

#include <sys/stat.h>

#define LARGEST_FILE (256 * FW_MIB)
#define COMMENT " sourceMappingURL="

/* Has no data unless `path` is a plain file. Only what is looked at is read. */
static fw_slice open_file(fw_pool *pool, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (size_t)status.st_size > LARGEST_FILE)
        return (fw_slice){0};
    if (status.st_size == 0)
        return fw_slice_of("");
    GMappedFile *file = fw_pool_keep(pool, g_mapped_file_new(path, FALSE, NULL),
                                     (GDestroyNotify)g_mapped_file_unref);
    return file ? (fw_slice){g_mapped_file_get_contents(file), g_mapped_file_get_length(file)}
                : (fw_slice){0};
}

/* What the comment at the script's end gives. Empty without one. */
static fw_slice find_url(fw_slice script)
{
    enum {
        LAST_LINES = 4
    };
    for (int i = 0; i < LAST_LINES && script.size > 0; i++) {
        script = fw_slice_trim_end(script);
        fw_slice line = fw_slice_after_last(script, '\n');
        const char *start = fw_slice_find(line, "//#" COMMENT);
        start = start ? start : fw_slice_find(line, "//@" COMMENT);
        if (start)
            return fw_slice_between(start + strlen("//#" COMMENT), fw_slice_end(line));
        script.size -= line.size;
    }
    return fw_slice_of("");
}

static fw_slice decode_inline(fw_pool *pool, fw_slice url)
{
    const char *start = fw_slice_find(url, ";base64,");
    if (!start)
        return (fw_slice){0};
    start += strlen(";base64,");
    g_autofree char *encoded = g_strndup(start, (size_t)(fw_slice_end(url) - start));
    gsize size = 0;
    const char *decoded = fw_pool_take(pool, g_base64_decode(encoded, &size));
    return (fw_slice){decoded, size};
}

/* The map's text, by the script's comment or else by the script's name. Sets `*found_url`. */
static fw_slice open_map(fw_pool *pool, const char *path, fw_slice script, const char **found_url)
{
    fw_slice url = find_url(script);
    *found_url = "";
    if (fw_slice_starts(url, "data:"))
        return decode_inline(pool, url);

    g_autofree char *folder = g_path_get_dirname(path);
    char *given = fw_pool_take(pool, g_uri_unescape_segment(url.data, fw_slice_end(url), NULL));
    if (given && g_str_has_suffix(given, ".map") && !strchr(given, ':') && given[0] != '/') {
        g_autofree char *named = g_build_filename(folder, given, NULL);
        fw_slice text = open_file(pool, named);
        *found_url = text.data ? given : "";
        if (text.data)
            return text;
    }
    g_autofree char *usual = g_strconcat(path, ".map", NULL);
    return open_file(pool, usual);
}

/* `folder` with each end of the path, the longest first. No end leads out of the folder. */
static void add_ends(GPtrArray *places, const char *folder, const char *path)
{
    for (const char *end = path; end; end = strchr(end, '/')) {
        end += strspn(end, "/");
        if (!strstr(end, ".."))
            g_ptr_array_add(places, g_build_filename(folder, end, NULL));
    }
}

/* A build that was saved with its profile comes before the script's own place, which a later build
 * may have taken. */
static GPtrArray *list_places(const fw_log *log, const char *given, const char *profile_path)
{
    GPtrArray *places = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *path = g_strdelimit(g_strdup(given), "\\", '/');
    if (strlen(path) > PATH_MAX || !g_regex_match_simple("\\.([cm]?js|bundle)$", path, 0, 0))
        return places;
    for (const fw_pattern *folder = log->settings->map_folders; folder; folder = folder->next)
        add_ends(places, folder->text, path);
    g_autofree char *beside = profile_path ? g_path_get_dirname(profile_path) : NULL;
    if (beside && !strstr(path, "node_modules"))
        add_ends(places, beside, path);
    if (path[0] == '/')
        g_ptr_array_add(places, g_strdup(path));
    return places;
}

fw_found_script fw_find_script(fw_pool *pool, fw_log *log, const char *path,
                               const char *profile_path, const GArray *functions)
{
    g_autoptr(GPtrArray) places = list_places(log, path, profile_path);
    const char *fault = NULL;
    for (unsigned i = 0; i < places->len; i++) {
        fw_found_script found = {0};
        fw_slice script = open_file(pool, places->pdata[i]);
        fw_slice text = open_map(pool, places->pdata[i], script, &found.map_url);
        if (!text.data)
            continue;
        const fw_map *map = fw_map_parse(pool, text);
        found.script = fw_script_new(pool, map, script);
        if (map && fw_script_fits(&found.script, functions))
            return found;
        fault = map ? "does not fit this profile, and may be of another build"
                    : "is not a valid source map";
    }
    g_autofree char *name = fw_excerpt(fw_slice_file_name(fw_slice_of(path)));
    if (fault)
        fw_log_warn(log, 0,
                    "the source map of %s %s, so it is not used; keep each build's script and map "
                    "beside its profile",
                    name, fault);
    return (fw_found_script){0};
}
