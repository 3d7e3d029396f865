#include "transform/threads.h"

void fw_name_threads(fw_edit *edit)
{
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame frame = edit->frames[id];
        if (frame.kind == FW_KIND_THREAD) {
            frame.name = *frame.thread ? frame.thread : "[unnamed thread]";
            fw_edit_replace(edit, id, frame);
        }
    }
}

static uint32_t count_threads(const fw_edit *edit)
{
    uint32_t count = 0;
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        count += edit->frames[id].kind == FW_KIND_THREAD;
    return count;
}

void fw_merge_threads(fw_edit *edit, fw_threads mode)
{
    fw_thread_roots roots = edit->profile->thread_roots;
    if (mode == FW_THREADS_DEFAULT &&
        (roots == FW_ROOTS_NEVER || (roots == FW_ROOTS_IF_SEVERAL && count_threads(edit) == 1)))
        mode = FW_THREADS_MERGE;
    for (fw_frame_id id = 1; mode == FW_THREADS_MERGE && id < edit->frame_count; id++)
        if (edit->frames[id].kind == FW_KIND_THREAD)
            fw_edit_hide(edit, id);
}
