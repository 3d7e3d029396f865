#include "read/maps/restore.h"

#include "read/maps/search.h"
#include "transform/edit.h"

typedef struct restoring {
    fw_reader *reader;
    fw_edit *edit;
    const fw_found_script *found;
} restoring;

static const char *keep(const restoring *r, const char *raw)
{
    g_autofree char *text = fw_reader_text(r->reader, fw_slice_of(raw));
    return g_string_chunk_insert_const(r->edit->texts, text);
}

/* A source is relative to its map, and the map to the script as the profile names it. */
static const char *path_of(const restoring *r, const char *script, const char *url)
{
    const char *scheme_end = strstr(url, "://");
    const char *path = scheme_end ? strchr(scheme_end + strlen("://"), '/') : url;
    g_autofree char *decoded = g_uri_unescape_string(path ? path : url, NULL);
    path = decoded ? decoded : url;
    bool is_virtual = scheme_end && !g_str_has_prefix(url, "file:"); /* webpack://app/./a.ts */

    const char *host = strstr(script, "://");
    const char *script_path = host ? strchr(host + strlen("://"), '/') : script;
    g_autofree char *folder = g_path_get_dirname(script_path ? script_path : "/");
    g_autofree char *inner = g_path_get_dirname(r->found->map_url);
    g_autofree char *base = g_build_filename("/", folder, inner, NULL);
    g_autofree char *whole = g_canonicalize_filename(path, base);
    return keep(r, whole + (is_virtual || script[0] != '/'));
}

/* A line of the script stands for one of the source only if all of it comes from there. */
static const fw_segment *find_line(const fw_map *map, int line)
{
    enum {
        NEAR = 3
    };
    const fw_segment *last = fw_map_find(map, line - 1, G_MAXINT);
    const fw_segment *first = NULL;
    for (const fw_segment *each = last; each; each = fw_map_previous(map, each)) {
        if (each->source < 0)
            continue;
        last = first ? last : each;
        if (each->source != last->source || abs(each->original_line - last->original_line) > NEAR)
            return NULL;
        first = each;
    }
    return first;
}

static const fw_map_source *source_of(const fw_map *map, const fw_segment *segment)
{
    const fw_map_source *source = segment && segment->source >= 0
                                      ? &g_array_index(map->sources, fw_map_source, segment->source)
                                      : NULL;
    return source && source->url ? source : NULL;
}

static bool is_top_level(const fw_frame *frame)
{
    return frame->line == 1 && frame->column <= 1;
}

/* V8 names a function after what it was assigned to, as in "t.countPrimes". */
static const char *without_minified_owner(const char *name)
{
    size_t owner = strcspn(name, ".");
    return owner <= FW_LONGEST_MINIFIED && name[owner] && name[owner + 1] ? name + owner + 1 : name;
}

static void restore_function(const restoring *r, fw_frame *frame)
{
    const fw_script *script = &r->found->script;
    const fw_segment *segment = fw_map_find(script->map, frame->line - 1, frame->column - 1);
    const fw_map_source *source = source_of(script->map, segment);
    if (!source)
        return;
    const char *name = fw_script_true_name(script, frame);
    g_autofree char *minified =
        g_strdup_printf("%s %d:%d", frame->name, frame->line, frame->column);
    frame->minified = g_string_chunk_insert(r->edit->texts, minified);
    frame->module = fw_slice_file_name(fw_slice_of(frame->file)).data;
    frame->name = name ? keep(r, name) : without_minified_owner(frame->name);
    frame->file = path_of(r, frame->file, source->url);
    frame->line = segment->original_line + 1;
    frame->column = segment->original_column + 1;
    if (source->is_ignored || strstr(source->url, "node_modules"))
        frame->kind = FW_KIND_DEPENDENCY;
}

static void restore(const restoring *r, fw_frame_id id)
{
    const fw_map *map = r->found->script.map;
    fw_frame frame = r->edit->frames[id];
    const fw_segment *line = frame.sampled_line ? find_line(map, frame.sampled_line) : NULL;
    const fw_map_source *source = source_of(map, line);
    frame.sampled_file = source ? path_of(r, frame.file, source->url) : "";
    frame.sampled_line = source ? line->original_line + 1 : 0;
    if (!is_top_level(&frame))
        restore_function(r, &frame);
    fw_edit_replace(r->edit, id, frame);
}

/* For each script, in the order met, a GArray of its frames' ids. */
static GPtrArray *group_by_script(fw_pool *pool, const fw_frames *frames)
{
    GPtrArray *groups = fw_pool_list(pool, NULL);
    g_autoptr(GHashTable) by_path = g_hash_table_new(NULL, NULL); /* equal paths are one string */
    for (fw_frame_id id = 1; id < fw_frames_count(frames); id++) {
        const fw_frame *frame = fw_frames_get(frames, id);
        if (frame->column == 0 || (frame->kind != FW_KIND_APP && frame->kind != FW_KIND_DEPENDENCY))
            continue;
        GArray *group = g_hash_table_lookup(by_path, frame->file);
        if (!group) {
            g_ptr_array_add(groups, group = fw_pool_array(pool, sizeof(fw_frame_id)));
            g_hash_table_insert(by_path, (gpointer)frame->file, group);
        }
        g_array_append_val(group, id);
    }
    return groups;
}

static void restore_script(fw_reader *reader, fw_pool *pool, fw_edit *edit, const GArray *group,
                           const char *path)
{
    const fw_frames *frames = &reader->profile->frames;
    const fw_frame_id *ids = (const fw_frame_id *)group->data;
    g_autoptr(fw_pool) scratch = fw_pool_new();
    GArray *functions = fw_pool_array(scratch, sizeof(fw_frame));
    for (unsigned i = 0; i < group->len; i++)
        if (fw_frames_function(frames, ids[i]) == ids[i] &&
            !is_top_level(fw_frames_get(frames, ids[i])))
            g_array_append_vals(functions, fw_frames_get(frames, ids[i]), 1);
    fw_found_script found =
        fw_find_script(scratch, reader->log, fw_frames_get(frames, ids[0])->file, path, functions);
    if (found.script.map && !edit->profile)
        *edit = fw_edit_start(pool, reader->profile, reader->profile->default_metric);
    for (unsigned i = 0; found.script.map && i < group->len; i++)
        restore(&(restoring){reader, edit, &found}, ids[i]);
}

fw_profile *fw_apply_source_maps(fw_reader *reader, const char *path)
{
    if (reader->settings->raw_names)
        return NULL;
    g_autoptr(fw_pool) pool = fw_pool_new();
    const GPtrArray *groups = group_by_script(pool, &reader->profile->frames);
    fw_edit edit = {0};
    for (unsigned i = 0; i < groups->len; i++)
        restore_script(reader, pool, &edit, groups->pdata[i], path);
    if (!edit.profile && reader->settings->map_folders)
        fw_log_warn(reader->log, 0,
                    "--source-map has no map that fits a script of this profile; it is looked for "
                    "as NAME.js.map");
    return fw_edit_apply(&edit);
}
