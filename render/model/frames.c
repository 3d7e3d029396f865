#include "model/frames.h"

static uint32_t hash_function(const fw_frame *frame)
{
    uint32_t position = frame->by_line ? fw_hash_pair(frame->line, frame->column) : 0;
    uint32_t place = fw_hash_pair(fw_hash_text(frame->file),
                                  position + (frame->is_line ? frame->sampled_line : 0));
    return fw_hash_pair(fw_hash_text(frame->name), place);
}

static uint32_t hash_variant(const fw_frame *frame, fw_frame_id function)
{
    uint32_t place =
        fw_hash_pair(fw_hash_text(frame->module),
                     fw_hash_pair(fw_hash_pair(frame->line, frame->column), frame->sampled_line));
    return fw_hash_pair(function, fw_hash_pair(place, frame->kind * FW_STATE_COUNT + frame->state));
}

static fw_frame with_texts(fw_frame frame)
{
    frame.file = frame.file ? frame.file : "";
    frame.module = frame.module ? frame.module : "";
    frame.thread = frame.thread ? frame.thread : "";
    frame.minified = frame.minified ? frame.minified : "";
    if (!frame.sampled_file || g_str_equal(frame.sampled_file, frame.file))
        frame.sampled_file = "";
    return frame;
}

static const char *share(fw_frames *frames, const char *text)
{
    return *text ? g_string_chunk_insert_const(frames->texts, text) : "";
}

static fw_frame_id append(fw_frames *frames, fw_frame frame, fw_frame_id function)
{
    frame.name = g_string_chunk_insert(frames->texts, frame.name);
    frame.file = share(frames, frame.file);
    frame.module = share(frames, frame.module);
    frame.thread = share(frames, frame.thread);
    frame.sampled_file = share(frames, frame.sampled_file);
    frame.minified = share(frames, frame.minified);
    g_array_append_val(frames->frames, frame);
    g_array_append_val(frames->functions, function);
    return fw_frames_count(frames) - 1;
}

void fw_frames_init(fw_pool *pool, fw_frames *frames)
{
    frames->frames = fw_pool_array(pool, sizeof(fw_frame));
    frames->functions = fw_pool_array(pool, sizeof(fw_frame_id));
    frames->texts = fw_pool_texts(pool);
    frames->by_function = fw_index_new(pool);
    frames->variants = fw_index_new(pool);
    append(frames, with_texts((fw_frame){.name = "all"}), FW_ROOT_FRAME);
}

static fw_frame_id add_variant(fw_frames *frames, const fw_frame *frame, fw_frame_id function)
{
    if (fw_frame_compare(frame, fw_frames_get(frames, function)) == 0)
        return function;

    uint32_t hash = hash_variant(frame, function);
    fw_probe probe = fw_index_probe(frames->variants, hash);
    for (fw_frame_id id; (id = fw_probe_next(&probe));)
        if (fw_frame_compare(frame, fw_frames_get(frames, id)) == 0)
            return id;

    fw_frame_id id = append(frames, *frame, function);
    fw_index_insert(frames->variants, hash, id);
    return id;
}

static fw_frame_id find_function(const fw_frames *frames, const fw_frame *frame, uint32_t hash)
{
    fw_probe probe = fw_index_probe(frames->by_function, hash);
    for (fw_frame_id function; (function = fw_probe_next(&probe));)
        if (fw_frame_same_function(frame, fw_frames_get(frames, function)))
            return function;
    return FW_ROOT_FRAME;
}

fw_frame_id fw_frames_find_function(const fw_frames *frames, const fw_frame *frame)
{
    return find_function(frames, frame, hash_function(frame));
}

fw_frame_id fw_frames_add(fw_frames *frames, fw_frame frame)
{
    frame = with_texts(frame);
    uint32_t hash = hash_function(&frame);
    fw_frame_id function = find_function(frames, &frame, hash);
    if (function != FW_ROOT_FRAME)
        return add_variant(frames, &frame, function);

    fw_frame_id id = append(frames, frame, fw_frames_count(frames));
    fw_index_insert(frames->by_function, hash, id);
    return id;
}

fw_frame_id fw_frames_at_line(fw_frames *frames, fw_frame_id id, const char *file, int line)
{
    fw_frame frame = *fw_frames_get(frames, id);
    frame.sampled_file = file;
    frame.sampled_line = line;
    return line > 0 && id != FW_ROOT_FRAME ? fw_frames_add(frames, frame) : id;
}

fw_frame_id *fw_frames_add_all(fw_frames *frames, const fw_frames *from)
{
    fw_frame_id *ids = g_new0(fw_frame_id, fw_frames_count(from));
    for (fw_frame_id id = 1; id < fw_frames_count(from); id++)
        ids[id] = fw_frames_add(frames, *fw_frames_get(from, id));
    return ids;
}
