#include "source/folders.h"

#include "base/limits.h"
#include "base/printable.h"

#include <stdlib.h>

enum {
    MOST_ENTRIES = 200000, /* that are listed, the nearest to the top first */
    LONGEST_LINE = 400,    /* bytes; a minified file has longer ones */
    TAB = 4,
};

#define LARGEST_FILE (16 * FW_MIB)

typedef struct file {
    const char *root, *path; /* the latter within the former */
    GPtrArray *lines; /* const char *: where each starts in the text; NULL until it is read */
} file;

struct fw_folders {
    fw_pool *pool;
    GPtrArray *roots;    /* without links, and ending in a slash */
    GHashTable *found;   /* from a profile's path to its file, or to NULL */
    GHashTable *by_name; /* a GPtrArray of file for each name; NULL until it is needed */
};

bool fw_is_foreign_path(const char *path)
{
    static const char *const marks[] = {"://", "node_modules", "-packages/", "/lib/python"};
    bool is_foreign = path[0] == '<' || g_str_has_prefix(path, "node:") ||
                      (g_str_has_prefix(path, "/usr/") && !g_str_has_prefix(path, "/usr/src/"));
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        is_foreign |= strstr(path, marks[i]) != NULL;
    return is_foreign;
}

static void add_root(fw_folders *folders, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    if (real)
        g_ptr_array_add(folders->roots, g_strconcat(real, real[1] ? "/" : "", NULL));
}

fw_folders *fw_folders_new(fw_pool *pool, const fw_pattern *given)
{
    fw_folders *folders = FW_POOL_NEW(pool, fw_folders, pool, fw_pool_list(pool, g_free),
                                      .found = fw_pool_table_by_text(pool, NULL));
    if (!given)
        add_root(folders, ".");
    for (; given; given = given->next)
        add_root(folders, given->text);
    return folders;
}

static bool is_readable(const char *root, const char *path)
{
    g_autofree char *whole = g_strconcat(root, path, NULL);
    g_autofree char *real = realpath(whole, NULL);
    return real && g_str_has_prefix(real, root) && !strstr(real + strlen(root) - 1, "/.") &&
           g_file_test(real, G_FILE_TEST_IS_REGULAR);
}

static file *new_file(fw_folders *folders, const char *root, const char *path)
{
    return FW_POOL_NEW(folders->pool, file, .root = root,
                       .path = fw_pool_take(folders->pool, g_strdup(path)));
}

/* Adds the subfolders to `pending`. Returns the number of entries. */
static unsigned list_folder(fw_folders *folders, const file *folder, GPtrArray *pending)
{
    g_autofree char *whole = g_strconcat(folder->root, folder->path, NULL);
    g_autoptr(GDir) entries = g_dir_open(whole, 0, NULL);
    unsigned count = 0;
    for (const char *name; entries && count < MOST_ENTRIES && (name = g_dir_read_name(entries));
         count++) {
        g_autofree char *path = g_strconcat(folder->path, *folder->path ? "/" : "", name, NULL);
        g_autofree char *full = g_strconcat(folder->root, path, NULL);
        if (name[0] == '.')
            continue;
        if (g_file_test(full, G_FILE_TEST_IS_DIR)) {
            if (!g_file_test(full, G_FILE_TEST_IS_SYMLINK))
                g_ptr_array_add(pending, new_file(folders, folder->root, path));
            continue;
        }
        GPtrArray *namesakes = g_hash_table_lookup(folders->by_name, name);
        if (!namesakes)
            g_hash_table_insert(folders->by_name, g_strdup(name), namesakes = g_ptr_array_new());
        g_ptr_array_add(namesakes, new_file(folders, folder->root, path));
    }
    return count;
}

static const GPtrArray *files_named(fw_folders *folders, const char *name)
{
    if (!folders->by_name) {
        folders->by_name = fw_pool_table_by_text(folders->pool, (GDestroyNotify)g_ptr_array_unref);
        g_autoptr(GPtrArray) pending = g_ptr_array_new();
        for (unsigned i = 0; i < folders->roots->len; i++)
            g_ptr_array_add(pending, new_file(folders, folders->roots->pdata[i], ""));
        for (unsigned i = 0, count = 0; i < pending->len && count < MOST_ENTRIES; i++)
            count += list_folder(folders, pending->pdata[i], pending);
    }
    return g_hash_table_lookup(folders->by_name, name);
}

/* Twice the number of last parts that they share; and one more if that is all of `own`. */
static int likeness_of(const char *own, const char *wanted)
{
    g_auto(GStrv) a = g_strsplit(own, "/", -1);
    g_auto(GStrv) b = g_strsplit(wanted, "/", -1);
    unsigned left = g_strv_length(a);
    int shared = 0;
    for (unsigned other = g_strv_length(b);
         left > 0 && other > 0 && g_str_equal(a[left - 1], b[other - 1]); other--, left--)
        shared++;
    return 2 * shared + (left == 0);
}

/* The file whose whole path within its folder is the longest end of `path`. */
static file *find_directly(fw_folders *folders, const char *path)
{
    for (const char *end = path; end; end = strchr(end, '/')) {
        end += strspn(end, "/");
        bool is_plain = end[0] != '.' && !strstr(end, "/.");
        for (unsigned i = 0; is_plain && i < folders->roots->len; i++)
            if (is_readable(folders->roots->pdata[i], end))
                return new_file(folders, folders->roots->pdata[i], end);
    }
    return NULL;
}

/* Of files that are equally like it, none is taken: the wrong source would mislead. */
static file *search(fw_folders *folders, const char *path)
{
    file *best = find_directly(folders, path);
    if (best && g_str_equal(best->path, path))
        return best;
    /* A library's file needs more in common than its name. */
    int least = fw_is_foreign_path(path) && !strstr(path, "://") ? 3 : 0;
    int most = best ? likeness_of(best->path, path) : 0;
    const GPtrArray *namesakes =
        files_named(folders, fw_slice_after_last(fw_slice_of(path), '/').data);
    for (unsigned i = 0; namesakes && i < namesakes->len; i++) {
        file *each = namesakes->pdata[i];
        int likeness = is_readable(each->root, each->path) ? likeness_of(each->path, path) : 0;
        if (likeness > most || (likeness == most && likeness % 2 == 0))
            best = likeness > most ? each : NULL;
        most = MAX(most, likeness);
    }
    return most > least ? best : NULL;
}

/* A JVM's recording names only the class, which may be of another language than Java. */
static file *find_file(fw_folders *folders, const char *given)
{
    static const char *const extensions[] = {"kt", "scala", "groovy"};
    file *found = NULL;
    if (strlen(given) > PATH_MAX ||
        g_hash_table_lookup_extended(folders->found, given, NULL, (gpointer *)&found))
        return found;
    g_autofree char *path = g_strdelimit(g_strdup(given), "\\", '/');
    found = search(folders, path);
    for (size_t i = 0; !found && g_str_has_suffix(path, ".java") && i < G_N_ELEMENTS(extensions);
         i++) {
        g_autofree char *other =
            g_strdup_printf("%.*s%s", (int)(strlen(path) - strlen("java")), path, extensions[i]);
        found = search(folders, other);
    }
    g_hash_table_insert(folders->found, g_strdup(given), found);
    return found;
}

const char *fw_folders_find(fw_folders *folders, const char *path)
{
    const file *found = find_file(folders, path);
    return found ? found->path : NULL;
}

/* A file that is huge, or is not text, has no lines. */
static void read_file(fw_folders *folders, file *source)
{
    g_autofree char *whole = g_strconcat(source->root, source->path, NULL);
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(whole, FALSE, NULL);
    size_t size = mapped ? g_mapped_file_get_length(mapped) : 0;
    source->lines = fw_pool_list(folders->pool, NULL);
    if (size == 0 || size > LARGEST_FILE || memchr(g_mapped_file_get_contents(mapped), 0, size))
        return;
    char *text = fw_pool_take(folders->pool, g_strndup(g_mapped_file_get_contents(mapped), size));
    text += g_str_has_prefix(text, "\xef\xbb\xbf") ? strlen("\xef\xbb\xbf") : 0;
    while (*text) {
        g_ptr_array_add(source->lines, text);
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
}

const char *fw_folders_read_line(fw_folders *folders, const char *path, int line)
{
    file *source = find_file(folders, path);
    if (source && !source->lines)
        read_file(folders, source);
    if (!source || line < 1 || (unsigned)line > source->lines->len)
        return NULL;
    const char *start = source->lines->pdata[line - 1];
    fw_slice whole = fw_slice_trim_end((fw_slice){start, strcspn(start, "\n")});
    fw_slice kept = fw_slice_head_utf8(whole, LONGEST_LINE);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < kept.size; i++)
        g_string_append_len(text, start[i] == '\t' ? "    " : start + i,
                            start[i] == '\t' ? (gssize)(TAB - text->len % TAB) : 1);
    g_string_append(text, kept.size < whole.size ? "…" : "");
    return fw_pool_take(folders->pool, fw_printable_take(g_string_free(text, FALSE)));
}
