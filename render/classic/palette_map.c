#include "classic/palette_map.h"

#include "base/error.h"
#include "classic/side_file.h"

#define PATH "palette.map"
#define ARROW "->"

typedef struct entry {
    char *name; /* as the file spells it */
    char *rest; /* of its line */
    bool has_colour;
    uint32_t rgb;
} entry;

struct fw_palette_map {
    const fw_select_settings *settings;
    GPtrArray *entries;
    /* Entries by key. The new ones are apart, so that none stands in for another state. */
    GHashTable *old, *added;
    bool has_other_lines; /* such as comments, which sorting would scatter */
};

static void entry_free(gpointer data)
{
    g_free(((entry *)data)->name);
    g_free(((entry *)data)->rest);
    g_free(data);
}

static bool parse_colour(const char *text, uint32_t *rgb)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    fw_slice inside = fw_slice_trim(fw_slice_of(lower));
    if (fw_slice_strip_prefix(&inside, "#")) {
        *rgb = (uint32_t)g_ascii_strtoull(inside.data, NULL, 16);
        return inside.size == strlen("rrggbb") && fw_slice_is_hex(inside);
    }
    if (!fw_slice_strip_prefix(&inside, "rgb(") || !fw_slice_strip_suffix(&inside, ")"))
        return false;

    g_autofree char *list = g_strndup(inside.data, inside.size);
    g_auto(GStrv) channels = g_strsplit(list, ",", -1);
    for (char **channel = channels; *channel; channel++) {
        guint64 level = 0;
        if (!g_ascii_string_to_unsigned(g_strstrip(*channel), 10, 0, 0xff, &level, NULL))
            return false;
        *rgb = *rgb << 8 | (uint32_t)level;
    }
    return g_strv_length(channels) == 3;
}

/* The last arrow divides a line, since a name may have one too: "operator->". */
static void read_line(fw_palette_map *map, fw_slice line, fw_faults *faults)
{
    const char *arrow = g_strrstr_len(line.data, (gssize)line.size, ARROW);
    size_t size = arrow ? (size_t)(arrow - line.data) : line.size;
    entry *e = g_new(entry, 1);
    *e = (entry){.name = g_strndup(line.data, size),
                 .rest = g_strndup(line.data + size, line.size - size)};
    g_ptr_array_add(map->entries, e);

    e->has_colour = arrow && parse_colour(e->rest + strlen(ARROW), &e->rgb);
    if (!e->has_colour)
        fw_faults_add(faults, line, "a line is a name and a colour, such as main->rgb(240,180,40)");
    map->has_other_lines |= !arrow;
    if (arrow)
        g_hash_table_replace(map->old, fw_classic_key(fw_slice_of(e->name), map->settings), e);
}

static bool read_file(fw_palette_map *map, fw_error **error)
{
    g_autofree char *text = fw_side_file_read(PATH, error);
    if (!text)
        return false;
    g_auto(fw_faults) faults = {.path = PATH};
    for (fw_slice rest = fw_slice_of(text), line; fw_slice_next_line(&rest, &line);) {
        faults.line++;
        if (line.size > 0)
            read_line(map, line, &faults);
    }
    if (map->has_other_lines && faults.count == map->entries->len)
        return fw_fail(error, FW_ERROR_INPUT,
                       PATH ": no line is a name and a colour, so this is another program's file; "
                            "move it, or leave out --cp");
    return fw_faults_warn(&faults, &map->settings->messages, error);
}

fw_palette_map *fw_palette_map_new(fw_pool *pool, const fw_select_settings *settings,
                                   fw_error **error)
{
    fw_palette_map *map = FW_POOL_NEW(
        pool, fw_palette_map, .settings = settings, .entries = fw_pool_list(pool, entry_free),
        .old = fw_pool_table_by_text(pool, NULL),
        .added = fw_pool_keep(pool, g_hash_table_new(g_str_hash, g_str_equal),
                              (GDestroyNotify)g_hash_table_unref));
    return !g_file_test(PATH, G_FILE_TEST_EXISTS) || read_file(map, error) ? map : NULL;
}

uint32_t fw_palette_map_settle(fw_palette_map *map, const fw_classic_name *name, uint32_t rgb)
{
    /* A name must be one line, and read back as it was written. */
    g_autofree char *text = g_strstrip(g_strdelimit(g_strdup(name->text), "\r\n", ' '));
    fw_classic_name stored = *name;
    stored.text = text;
    g_autofree char *spelling = g_strconcat(text, name->suffix, NULL);

    const entry *found = fw_classic_find(map->old, &stored);
    if (!found)
        found = g_hash_table_lookup(map->added, spelling);
    if (found)
        return found->has_colour ? found->rgb : rgb;

    entry *e = g_new(entry, 1);
    char *rest = g_strdup_printf(ARROW "rgb(%u,%u,%u)", rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff);
    *e = (entry){g_steal_pointer(&spelling), rest, true, rgb};
    g_ptr_array_add(map->entries, e);
    g_hash_table_insert(map->added, e->name, e);
    return rgb;
}

static int by_name(gconstpointer left, gconstpointer right)
{
    return strcmp((*(entry *const *)left)->name, (*(entry *const *)right)->name);
}

bool fw_palette_map_save(fw_palette_map *map, fw_error **error)
{
    if (g_hash_table_size(map->added) == 0)
        return true;
    fw_file *file = fw_file_new(PATH, error);
    if (!file)
        return false;

    /* The sort is stable, so of two lines for one name the same one still wins. */
    if (!map->has_other_lines)
        g_ptr_array_sort(map->entries, by_name);
    for (unsigned i = 0; i < map->entries->len; i++) {
        const entry *e = g_ptr_array_index(map->entries, i);
        g_autofree char *line = g_strconcat(e->name, e->rest, "\n", NULL);
        fw_file_write(file, line, strlen(line));
    }
    bool is_saved = fw_files_save(&file, 1, error);
    fw_file_free(file);
    return is_saved;
}
