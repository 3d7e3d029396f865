#include "transform/rename.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/slice.h"

static const char *new_name(fw_edit *edit, const char *name, const fw_pattern *rules,
                            fw_error **failure)
{
    for (const fw_pattern *rule = rules; rule; rule = rule->next) {
        g_autofree char *result = fw_pattern_replace(rule, name, failure);
        if (!result)
            continue;
        /* A replacement may spell any byte, as in \xff. */
        fw_slice cut = fw_slice_head_utf8(fw_slice_of(result), FW_MAX_NAME);
        g_autofree char *valid = g_utf8_make_valid(cut.data, (gssize)cut.size);
        name = g_string_chunk_insert_const(edit->texts, valid);
    }
    return name;
}

/* NULL for a thread, and for a frame whose name no rule gave. */
static fw_frame *common_part(GHashTable *shared, const fw_frame *frame)
{
    return frame->kind == FW_KIND_THREAD ? NULL : g_hash_table_lookup(shared, frame->name);
}

/* `shared` holds, for each name that a rule gave, what all frames of that name have in common. */
static void unite(fw_edit *edit, GHashTable *shared)
{
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame *common = common_part(shared, &edit->frames[id]);
        if (common)
            fw_frame_keep_shared(common, &edit->frames[id]);
    }
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        const fw_frame *common = common_part(shared, &edit->frames[id]);
        if (!common)
            continue;
        fw_frame united = *common;
        united.thread = "";
        united.sampled_line = edit->frames[id].sampled_line;
        united.sampled_file = united.sampled_line ? fw_frame_sampled_file(&edit->frames[id]) : "";
        united.kind = edit->frames[id].kind;
        united.state = edit->frames[id].state;
        fw_edit_replace(edit, id, united);
    }
}

bool fw_rename(fw_edit *edit, const fw_pattern *rules, fw_error **error)
{
    if (!rules)
        return true;

    g_autoptr(fw_error) failure = NULL;
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame frame = edit->frames[id];
        frame.name = new_name(edit, frame.name, rules, &failure);
        if (g_str_equal(frame.name, edit->frames[id].name))
            continue;

        if (frame.kind == FW_KIND_THREAD)
            frame.thread = new_name(edit, frame.thread, rules, &failure);
        else
            g_hash_table_insert(shared, (gpointer)frame.name, g_memdup2(&frame, sizeof frame));
        fw_edit_replace(edit, id, frame);
        if (!*frame.name)
            fw_edit_hide(edit, id);
    }
    unite(edit, shared);
    for (unsigned i = 0; i < edit->profile->tracks->len; i++)
        if (*edit->track_names[i])
            fw_edit_rename_track(edit, i, new_name(edit, edit->track_names[i], rules, &failure));
    return fw_error_forward(failure, error);
}
