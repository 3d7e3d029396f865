#include "read/syntax/json/search.h"

#include "read/syntax/json/cursor.h"

enum {
    DEEPEST = 4,
    LONGEST_KEY = 32,
};

typedef struct search {
    const char *const *marks;
    size_t count;
    GHashTable *seen;
    GString *path;
    size_t depth;
    size_t ends[DEEPEST + 1]; /* the size of `path` at each open container */
    fw_json_match match;
} search;

static bool is_met(const search *s, const char *mark)
{
    g_auto(GStrv) paths = g_strsplit(mark, " ", -1);
    char **path = paths;
    while (*path && g_hash_table_contains(s->seen, *path))
        path++;
    return !*path;
}

static void note_path(search *s, const char *path)
{
    if (g_hash_table_contains(s->seen, path))
        return;
    for (size_t i = 0; i < s->count && !s->match.is_found; i++) {
        if (!strstr(s->marks[i], path))
            continue;
        g_hash_table_add(s->seen, g_strdup(path));
        s->match = (fw_json_match){is_met(s, s->marks[i]), i, s->match.offset};
    }
}

static void note_key(search *s, fw_slice key)
{
    g_string_truncate(s->path, s->ends[s->depth]);
    g_string_append(s->path, s->path->len > 0 ? "." : "");
    g_string_append_len(s->path, key.data, (gssize)MIN(key.size, LONGEST_KEY));
    note_path(s, s->path->str);
    fw_slice parent = {s->path->str, s->ends[s->depth]};
    if (s->depth < 2 || fw_slice_ends(parent, "[]"))
        return;
    g_autoptr(GString) general = g_string_new_len(s->path->str, (gssize)s->ends[s->depth - 1]);
    g_string_append(general, general->len > 0 ? ".*" : "*");
    note_path(s, g_string_append(general, s->path->str + s->ends[s->depth])->str);
}

static void take_token(search *s, fw_json *json, fw_json_type type)
{
    bool opens = type == FW_JSON_OBJECT || type == FW_JSON_ARRAY;
    if (opens && s->depth == DEEPEST) {
        fw_json_skip(json);
        return;
    }

    fw_slice text = fw_json_take(json);
    if (type == FW_JSON_KEY) {
        note_key(s, text);
    } else if (opens) {
        g_string_append(s->path, type == FW_JSON_ARRAY ? "[]" : "");
        s->ends[++s->depth] = s->path->len;
    } else if (type == FW_JSON_CLOSE) {
        g_string_truncate(s->path, s->ends[--s->depth]);
    }
}

/* Returns how much of `text` it got through. */
static size_t search_value(search *s, fw_slice text)
{
    g_autoptr(fw_json) json = fw_json_new_from_text(text);
    g_hash_table_remove_all(s->seen);
    g_string_truncate(s->path, 0);
    s->depth = 0;
    for (fw_json_type type; !s->match.is_found && (type = fw_json_peek(json)) != FW_JSON_END;)
        take_token(s, json, type);
    return fw_json_offset(json);
}

fw_json_match fw_json_search(fw_slice text, const char *const *marks, size_t count)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) path = g_string_new(NULL);
    search s = {.marks = marks, .count = count, .seen = seen, .path = path};

    /* Lines inside a value that was tried are not tried again; the one where it broke off is. */
    const char *tried = text.data;
    fw_slice rest = text;
    for (fw_slice line; !s.match.is_found && fw_slice_next_line(&rest, &line);) {
        line = fw_slice_trim(line);
        if (fw_slice_end(line) < tried ||
            !(fw_slice_starts(line, "{") || fw_slice_starts(line, "[")))
            continue;
        s.match.offset = (size_t)(line.data - text.data);
        tried = line.data + search_value(&s, fw_slice_from(text, s.match.offset));
    }
    return s.match;
}
