#include "transform/minified.h"

#include "transform/presence.h"

/* The frames of one side that have a key, if they are all of one function. */
typedef struct pair {
    fw_frame_id sides[FW_SIDES];
    bool is_ambiguous;
} pair;

/* A function as the profile had it. */
typedef struct generated {
    fw_slice script, name;
    const char *position; /* "1:167" */
} generated;

static bool is_mapped(const fw_frame *frame)
{
    return *frame->minified != '\0';
}

static generated generated_of(fw_edit *edit, const fw_frame *frame)
{
    fw_slice file = fw_slice_file_name(fw_slice_of(is_mapped(frame) ? frame->module : frame->file));
    generated g = {fw_slice_head(file, strcspn(file.data, ".-")), .name = fw_slice_of(frame->name)};
    if (is_mapped(frame)) {
        g.position = strrchr(frame->minified, ' ') + 1;
        g.name = fw_slice_between(frame->minified, g.position - 1);
        return g;
    }
    g_autofree char *position = g_strdup_printf("%d:%d", frame->line, frame->column);
    g.position = g_string_chunk_insert(edit->texts, position);
    return g;
}

static bool looks_minified(fw_slice name)
{
    name = fw_slice_after_last(name, '.');
    fw_slice_strip_prefix(&name, "#");
    return name.size <= FW_LONGEST_MINIFIED;
}

/* Where both sides have their true names, those are matched like any others. */
static bool is_match(fw_edit *edit, const pair *found, bool by_position)
{
    if (found->is_ambiguous || !found->sides[FW_BEFORE] || !found->sides[FW_AFTER])
        return false;
    const fw_frame *before = &edit->frames[found->sides[FW_BEFORE]];
    const fw_frame *after = &edit->frames[found->sides[FW_AFTER]];
    fw_slice names[] = {generated_of(edit, before).name, generated_of(edit, after).name};
    if (is_mapped(before) != is_mapped(after) && fw_slice_equal(names[0], names[1]))
        return true;
    return by_position && !(is_mapped(before) && is_mapped(after)) && looks_minified(names[0]) &&
           looks_minified(names[1]);
}

/* `functions` has the sides of each. Sets `targets`, per function, to the frame that it becomes. */
static void match_round(fw_edit *edit, const uint8_t *functions, bool by_position,
                        fw_frame_id *targets)
{
    g_autoptr(GHashTable) pairs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        const fw_frame *frame = &edit->frames[id];
        if (!frame->by_line || frame->column == 0 || targets[id] ||
            (functions[id] != FW_IN_BEFORE && functions[id] != FW_IN_AFTER))
            continue;
        generated g = generated_of(edit, frame);
        fw_slice part = by_position ? fw_slice_of(g.position) : g.name;
        g_autofree char *key = g_strdup_printf("%.*s %.*s", (int)g.script.size, g.script.data,
                                               (int)part.size, part.data);
        pair *found = g_hash_table_lookup(pairs, key);
        if (!found)
            g_hash_table_insert(pairs, g_steal_pointer(&key), found = g_new0(pair, 1));
        fw_frame_id *side = &found->sides[functions[id] == FW_IN_AFTER];
        found->is_ambiguous |= *side != FW_ROOT_FRAME;
        *side = id;
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, pairs);
    for (pair *found; g_hash_table_iter_next(&each, NULL, (gpointer *)&found);)
        if (is_match(edit, found, by_position))
            targets[found->sides[FW_BEFORE]] = targets[found->sides[FW_AFTER]] =
                found->sides[is_mapped(&edit->frames[found->sides[FW_BEFORE]]) ? FW_BEFORE
                                                                               : FW_AFTER];
}

void fw_match_minified(fw_edit *edit, const uint8_t *presence)
{
    const fw_frames *frames = &edit->profile->frames;
    g_autofree uint8_t *functions = g_new0(uint8_t, edit->frame_count);
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        functions[fw_frames_function(frames, id)] |= presence[id] & FW_IN_BOTH;

    g_autofree fw_frame_id *targets = g_new0(fw_frame_id, edit->frame_count);
    match_round(edit, functions, true, targets);
    match_round(edit, functions, false, targets);
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame_id function = fw_frames_function(frames, id);
        if (!targets[function] || targets[function] == function)
            continue;
        fw_frame united = fw_frame_without_line(edit->frames[targets[function]]);
        united.state = edit->frames[id].state;
        fw_edit_replace(edit, id, united);
    }
}
