#include "read/formats/speedscope/frames.h"

#include "model/names/place.h"
#include "read/formats/speedscope/daml.h"

#define ANONYMOUS "(anonymous)"

typedef struct entry {
    fw_frame frame;
    fw_frame_id id; /* 0 until a stack uses it */
} entry;

struct fw_ss_frames {
    fw_reader *reader;
    GArray *entries;
};

uint32_t fw_ss_read_index(fw_json *json)
{
    double index = fw_json_number(json, -1);
    bool is_valid = index >= 0 && index < FW_SS_NO_INDEX && index == (uint32_t)index;
    return is_valid ? (uint32_t)index : FW_SS_NO_INDEX;
}

fw_ss_frames *fw_ss_frames_new(fw_reader *reader)
{
    return FW_POOL_NEW(reader->pool, fw_ss_frames, .reader = reader,
                       .entries = fw_pool_array(reader->pool, sizeof(entry)));
}

static int read_position(fw_json *json)
{
    double position = fw_json_number(json, 0);
    return (int)CLAMP(position, 0, INT_MAX);
}

static fw_frame read_frame(fw_ss_frames *frames, fw_json *json)
{
    fw_frame frame = {.name = ""};
    FW_JSON_EACH_KEY (json, key) {
        if (fw_slice_is(key, "name"))
            frame.name = fw_reader_keep(frames->reader, fw_json_string(json));
        else if (fw_slice_is(key, "file"))
            frame.file = fw_reader_keep(frames->reader, fw_json_string(json));
        else if (fw_slice_is(key, "line"))
            frame.line = read_position(json);
        else if (fw_slice_is(key, "col"))
            frame.column = read_position(json);
    }
    if (!*frame.name)
        frame.name = ANONYMOUS;
    frame.kind =
        frame.file && fw_is_python_file(fw_slice_of(frame.file)) ? FW_KIND_PYTHON : FW_KIND_UNKNOWN;
    frame.by_line = g_str_equal(frame.name, ANONYMOUS);
    return frame;
}

static void read_frames(fw_ss_frames *frames, fw_json *json)
{
    FW_JSON_EACH_ITEM (json) {
        entry item = {.frame = read_frame(frames, json)};
        if (fw_json_is_whole(json))
            g_array_append_val(frames->entries, item);
    }
}

void fw_ss_frames_read(fw_ss_frames *frames, fw_json *json)
{
    FW_JSON_EACH_KEY (json, key) {
        if (fw_slice_is(key, "frames"))
            read_frames(frames, json);
    }
}

size_t fw_ss_frames_count(const fw_ss_frames *frames)
{
    return frames->entries->len;
}

bool fw_ss_frames_tidy_daml(fw_ss_frames *frames)
{
    bool is_early = false;
    for (unsigned i = 0; i < frames->entries->len && !is_early; i++)
        is_early = fw_daml_has_package(g_array_index(frames->entries, entry, i).frame.name);

    for (unsigned i = 0; i < frames->entries->len && is_early; i++) {
        fw_frame *frame = &g_array_index(frames->entries, entry, i).frame;
        frame->name = fw_pool_take(frames->reader->pool, fw_daml_frame_name(frame->name));
    }
    return is_early;
}

/* A function has one definition. Namesakes that have columns too are JavaScript's. */
static bool has_several_lines_of_a_function(const fw_ss_frames *frames)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_frames seen;
    fw_frames_init(pool, &seen);
    for (unsigned i = 0; i < frames->entries->len; i++) {
        fw_frame frame = g_array_index(frames->entries, entry, i).frame;
        fw_frame_id id = fw_frames_add(&seen, frame);
        const fw_frame *first = fw_frames_get(&seen, fw_frames_function(&seen, id));
        if (frame.column == 0 && frame.line > 0 && first->line > 0 && first->line != frame.line)
            return true;
    }
    return false;
}

void fw_ss_frames_settle_lines(fw_ss_frames *frames, const char *exporter)
{
    static const char *const samplers[] = {"py-spy", "rbspy", "Austin", "austin", NULL};
    if (!fw_slice_any(fw_slice_of(exporter), fw_slice_starts, samplers) &&
        !has_several_lines_of_a_function(frames))
        return;
    for (unsigned i = 0; i < frames->entries->len; i++) {
        fw_frame *frame = &g_array_index(frames->entries, entry, i).frame;
        frame->sampled_line = fw_reader_keeps_lines(frames->reader) ? frame->line : 0;
        frame->line = frame->by_line ? frame->line : 0;
    }
}

fw_frame_id fw_ss_frames_get(fw_ss_frames *frames, uint32_t index)
{
    fw_frames *known = &frames->reader->profile->frames;
    if (index == FW_SS_NO_INDEX)
        return fw_frames_add(known, (fw_frame){.name = "[unknown]"});
    if (index >= frames->entries->len) {
        g_autofree char *name = g_strdup_printf("[frame %u]", index);
        return fw_frames_add(known, (fw_frame){.name = name});
    }
    entry *item = &g_array_index(frames->entries, entry, index);
    if (!item->id)
        item->id = fw_frames_add(known, item->frame);
    return item->id;
}
