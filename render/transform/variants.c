#include "transform/variants.h"

/* What is left of a frame without the differences that do not keep it apart. */
static fw_frame identity_of(fw_frame frame, bool split_states)
{
    if (frame.kind != FW_KIND_KERNEL && frame.kind != FW_KIND_THREAD && frame.kind != FW_KIND_WAKER)
        frame.kind = FW_KIND_UNKNOWN;
    if (!split_states)
        frame.state = FW_STATE_NONE;
    frame.minified = "";
    if (!frame.by_line)
        frame.line = frame.column = 0;
    return frame;
}

/* A frame that says how it ran was labelled by its runtime; the kind of any other is a guess. */
static bool knows_better(const fw_frame *a, const fw_frame *b)
{
    bool a_knows = a->state != FW_STATE_NONE && a->state != FW_STATE_INLINED;
    bool b_knows = b->state != FW_STATE_NONE && b->state != FW_STATE_INLINED;
    return a_knows != b_knows ? a_knows : fw_frame_compare(a, b) < 0;
}

fw_frame_id *fw_variant_representatives(const fw_frame *frames, uint32_t count, bool split_states)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_frames identities;
    fw_frames_init(pool, &identities);
    fw_frame_id *representatives = g_new0(fw_frame_id, count);
    g_autofree fw_frame_id *best = g_new0(fw_frame_id, count); /* per identity */
    for (fw_frame_id id = 1; id < count; id++) {
        fw_frame_id identity = fw_frames_add(&identities, identity_of(frames[id], split_states));
        if (best[identity] == FW_ROOT_FRAME || knows_better(&frames[id], &frames[best[identity]]))
            best[identity] = id;
        representatives[id] = identity;
    }

    for (fw_frame_id id = 1; id < count; id++)
        representatives[id] = best[representatives[id]];
    return representatives;
}

void fw_merge_variants(fw_edit *edit, bool split_states, bool keeps_lines)
{
    if (!edit->changed && edit->profile->frames.variants->count == 0)
        return;
    for (fw_frame_id id = 1; !keeps_lines && id < edit->frame_count; id++)
        if (!edit->frames[id].is_line)
            fw_edit_replace(edit, id, fw_frame_without_line(edit->frames[id]));
    g_autofree fw_frame_id *representatives =
        fw_variant_representatives(edit->frames, edit->frame_count, split_states);
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        fw_edit_replace(edit, id, edit->frames[representatives[id]]);
}
