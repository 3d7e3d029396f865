#include "read/maps/map.h"

#include <jansson.h>

enum {
    MOST_FIELDS = 5
};

/* Where a section starts in the script, and its lists in the whole map's. */
typedef struct origin {
    int64_t line, column;
    int64_t sources, names;
} origin;

static int digit_of(char c)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *found = c ? strchr(digits, c) : NULL;
    return found ? (int)(found - digits) : -1;
}

/* Five bits to a digit, the lowest first. The number's own lowest bit is its sign. */
static bool take_number(const char **text, int64_t *number)
{
    int64_t bits = 0;
    for (int shift = 0, digit; shift < 35 && (digit = digit_of(**text)) >= 0; shift += 5) {
        ++*text;
        bits |= (int64_t)(digit & 31) << shift;
        if (digit < 32) {
            *number = bits & 1 ? -(bits >> 1) : bits >> 1;
            return bits <= UINT32_MAX;
        }
    }
    return false;
}

/* `fields` hold those of the segment before, which each of this one's is a difference from. */
static bool take_segment(const char **text, int64_t *fields, int *count)
{
    for (*count = 0; **text && **text != ',' && **text != ';'; ++*count) {
        int64_t difference = 0;
        if (*count == MOST_FIELDS || !take_number(text, &difference))
            return false;
        fields[*count] += difference;
        if (fields[*count] < 0 || fields[*count] >= INT32_MAX)
            return false;
    }
    return *count != 2 && *count != 3;
}

static bool read_mappings(fw_map *map, const char *text, origin start)
{
    int64_t fields[MOST_FIELDS] = {0};
    for (int64_t line = 0; *text;) {
        int count = 0;
        if (!take_segment(&text, fields, &count))
            return false;
        int64_t column = fields[0] + (line == 0 ? start.column : 0);
        int64_t source = count > 1 ? start.sources + fields[1] : -1;
        int64_t name = count == MOST_FIELDS ? start.names + fields[4] : -1;
        if (source >= map->sources->len || name >= map->names->len ||
            MAX(column, start.line + line) >= INT32_MAX)
            return false;
        fw_segment segment = {
            (int32_t)(start.line + line), (int32_t)column,   (int32_t)source, (int32_t)name,
            (int32_t)fields[2],           (int32_t)fields[3]};
        if (count > 0)
            g_array_append_val(map->segments, segment);
        line += *text == ';';
        fields[0] = *text == ';' ? 0 : fields[0];
        text += *text != '\0';
    }
    return true;
}

static void read_sources(fw_pool *pool, fw_map *map, const json_t *json)
{
    const char *root = json_string_value(json_object_get(json, "sourceRoot"));
    const json_t *sources = json_object_get(json, "sources");
    size_t first = map->sources->len;
    root = root ? root : "";
    const char *slash = *root && !g_str_has_suffix(root, "/") ? "/" : "";
    for (size_t i = 0; i < json_array_size(sources); i++) {
        const char *url = json_string_value(json_array_get(sources, i));
        fw_map_source source = {.url = url ? fw_pool_take(pool, g_strconcat(root, slash, url, NULL))
                                           : NULL};
        g_array_append_val(map->sources, source);
    }

    const json_t *ignored = json_object_get(json, "ignoreList");
    ignored = ignored ? ignored : json_object_get(json, "x_google_ignoreList");
    for (size_t i = 0; i < json_array_size(ignored); i++) {
        const json_t *entry = json_array_get(ignored, i);
        if (json_is_integer(entry) && (size_t)json_integer_value(entry) < json_array_size(sources))
            g_array_index(map->sources, fw_map_source, first + (size_t)json_integer_value(entry))
                .is_ignored = true;
    }
}

static bool read_section(fw_pool *pool, fw_map *map, const json_t *json, const json_t *offset)
{
    origin start = {json_integer_value(json_object_get(offset, "line")),
                    json_integer_value(json_object_get(offset, "column")), map->sources->len,
                    map->names->len};
    const char *mappings = json_string_value(json_object_get(json, "mappings"));
    if (!mappings || MIN(start.line, start.column) < 0 ||
        MAX(start.line, start.column) >= INT32_MAX)
        return false;
    read_sources(pool, map, json);
    const json_t *names = json_object_get(json, "names");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        g_ptr_array_add(map->names, g_strdup(name ? name : ""));
    }
    return read_mappings(map, mappings, start);
}

static int compare_positions(gconstpointer left, gconstpointer right)
{
    const fw_segment *a = left;
    const fw_segment *b = right;
    return a->line != b->line ? (a->line > b->line ? 1 : -1)
                              : (a->column > b->column) - (a->column < b->column);
}

fw_map *fw_map_parse(fw_pool *pool, fw_slice text)
{
    fw_slice guard;
    fw_slice_strip_prefix(&text, "\xef\xbb\xbf");
    if (fw_slice_starts(text, ")]}'"))
        fw_slice_next_line(&text, &guard);
    json_auto_t *json = json_loadb(text.data, text.size, JSON_ALLOW_NUL, NULL);
    if (json_number_value(json_object_get(json, "version")) != 3)
        return NULL;

    fw_map *map =
        FW_POOL_NEW(pool, fw_map, fw_pool_array(pool, sizeof(fw_segment)),
                    fw_pool_array(pool, sizeof(fw_map_source)), fw_pool_list(pool, g_free));
    const json_t *sections = json_object_get(json, "sections");
    bool is_valid = sections || read_section(pool, map, json, NULL);
    for (size_t i = 0; is_valid && i < json_array_size(sections); i++) {
        const json_t *section = json_array_get(sections, i);
        is_valid = read_section(pool, map, json_object_get(section, "map"),
                                json_object_get(section, "offset"));
    }
    g_array_sort(map->segments, compare_positions);
    return is_valid ? map : NULL;
}

const fw_segment *fw_map_find(const fw_map *map, int line, int column)
{
    const fw_segment *all = (const fw_segment *)map->segments->data;
    const fw_segment wanted = {.line = line, .column = column};
    size_t low = 0;
    for (size_t high = map->segments->len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_positions(&all[middle], &wanted) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && all[low - 1].line == line ? &all[low - 1] : NULL;
}
