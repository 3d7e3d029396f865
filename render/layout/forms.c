#include "layout/forms.h"

#include "base/printable.h"
#include "model/names/ladder.h"

struct fw_forms {
    fw_pool *pool;
    const fw_frames *frames;
    char ***lists;           /* per frame; NULL until asked for */
    GHashTable *name_counts; /* how many functions that are told by their place have each name */
};

fw_forms *fw_forms_new(fw_pool *pool, const fw_frames *frames)
{
    fw_forms *forms = FW_POOL_NEW(pool, fw_forms, pool, frames,
                                  FW_POOL_ZEROS(pool, char **, fw_frames_count(frames)),
                                  fw_pool_keep(pool, g_hash_table_new(g_str_hash, g_str_equal),
                                               (GDestroyNotify)g_hash_table_unref));
    for (fw_frame_id id = 1; id < fw_frames_count(frames); id++) {
        const char *name = fw_frames_get(frames, id)->name;
        if (!fw_frames_get(frames, id)->by_line || fw_frames_function(frames, id) != id)
            continue;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(forms->name_counts, name));
        g_hash_table_insert(forms->name_counts, (char *)name, GUINT_TO_POINTER(count + 1));
    }
    return forms;
}

static bool has_namesakes(const fw_forms *forms, const fw_frame *frame)
{
    return frame->by_line && *frame->file && !frame->is_line &&
           GPOINTER_TO_UINT(g_hash_table_lookup(forms->name_counts, frame->name)) > 1;
}

static char **make_list(const fw_forms *forms, const fw_frame *frame)
{
    GPtrArray *list = g_ptr_array_sized_new(8);
    if (has_namesakes(forms, frame)) {
        g_autofree char *place = fw_frame_short_location(frame);
        g_autofree char *placed = g_strconcat(frame->name, " ", place, NULL);
        g_ptr_array_add(list, fw_printable(placed));
    }

    g_auto(GStrv) ladder = frame->kind == FW_KIND_THREAD ? NULL : fw_ladder(frame->name);
    if (!ladder)
        g_ptr_array_add(list, fw_printable(frame->name));
    for (char **rung = ladder; rung && *rung; rung++) {
        /* The line is what tells such a frame from its neighbours. */
        if (rung > ladder && frame->is_line && frame->sampled_line > 0)
            g_ptr_array_add(
                list, fw_printable_take(g_strdup_printf("%s:%d", *rung, frame->sampled_line)));
        if (rung == ladder || !rung[1] || !frame->is_line || frame->sampled_line == 0)
            g_ptr_array_add(list, fw_printable(*rung));
    }
    g_ptr_array_add(list, *frame->thread ? fw_printable(frame->thread)
                                         : g_strdup(g_ptr_array_index(list, list->len - 1)));
    g_ptr_array_add(list, NULL);
    return (char **)g_ptr_array_free(list, FALSE);
}

char *const *fw_forms_peek(const fw_forms *forms, fw_frame_id id, char ***made)
{
    if (forms->lists[id])
        return forms->lists[id];
    return *made = make_list(forms, fw_frames_get(forms->frames, id));
}

char *const *fw_forms_of(fw_forms *forms, fw_frame_id id)
{
    if (!forms->lists[id])
        forms->lists[id] =
            fw_pool_keep(forms->pool, make_list(forms, fw_frames_get(forms->frames, id)),
                         (GDestroyNotify)g_strfreev);
    return forms->lists[id];
}
