#include "transform/lines.h"

#include "model/names/place.h"

static bool has_placed_name(const fw_frame *frame, fw_placed_name *place)
{
    return !*frame->file && frame->kind != FW_KIND_THREAD && fw_split_place(frame->name, place);
}

bool fw_profile_has_lines(const fw_profile *profile)
{
    for (fw_frame_id id = 1; id < fw_frames_count(&profile->frames); id++) {
        const fw_frame *frame = fw_profile_frame(profile, id);
        fw_placed_name place;
        if (frame->sampled_line > 0 || (has_placed_name(frame, &place) && place.line > 0))
            return true;
    }
    return false;
}

static const char *keep(fw_edit *edit, fw_slice text)
{
    return g_string_chunk_insert_len(edit->texts, text.data, (gssize)text.size);
}

void fw_take_lines_from_names(fw_edit *edit, const fw_select_settings *settings)
{
    bool takes_all = settings->lines != FW_LINES_DEFAULT;
    for (fw_frame_id id = 1; (takes_all || settings->whole_function) && id < edit->frame_count;
         id++) {
        fw_frame frame = edit->frames[id];
        fw_placed_name place;
        if (!has_placed_name(&frame, &place) ||
            !(takes_all || fw_slice_is(place.function, settings->whole_function)))
            continue;
        frame.name = keep(edit, place.function);
        frame.file = keep(edit, place.file);
        frame.sampled_line = place.line;
        fw_edit_replace(edit, id, frame);
    }
}

void fw_set_lines_apart(fw_edit *edit, const fw_select_settings *settings)
{
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame frame = edit->frames[id];
        frame.is_line =
            frame.kind != FW_KIND_THREAD && g_strcmp0(frame.name, settings->whole_function) != 0;
        fw_edit_replace(edit, id, frame);
    }
}

void fw_name_lines(fw_edit *edit)
{
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame frame = edit->frames[id];
        if (!frame.is_line || frame.sampled_line == 0)
            continue;
        fw_slice file = fw_slice_file_name(fw_slice_of(fw_frame_file(&frame)));
        g_autofree char *name = g_strdup_printf("%s (%.*s:%d)", frame.name, (int)file.size,
                                                file.data, frame.sampled_line);
        frame.name = keep(edit, fw_slice_of(name));
        fw_edit_replace(edit, id, frame);
    }
}
