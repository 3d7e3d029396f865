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

void fw_merge_threads(fw_edit *edit, fw_threads mode)
{
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame frame = edit->frames[id];
        if (frame.kind != FW_KIND_THREAD)
            continue;
        if (mode == FW_THREADS_MERGE || (mode == FW_THREADS_DEFAULT && frame.is_implied))
            fw_edit_hide(edit, id);
        frame.is_implied = false;
        fw_edit_replace(edit, id, frame);
    }
}
