#include "read/formats/jfr/frames.h"

#include "read/formats/jfr/class_name.h"

fw_jfr_frames fw_jfr_frames_new(fw_reader *reader, const fw_jfr_chunk *chunk)
{
    return (fw_jfr_frames){reader, chunk, fw_cache_new(chunk->pool), fw_cache_new(chunk->pool),
                           fw_pool_string(chunk->pool)};
}

/* A frame with only its kind and state. */
static fw_frame classify(fw_jfr_frames *frames, const fw_jfr_record *entry)
{
    static const struct {
        const char *description;
        fw_kind kind;
        fw_state state;
    } types[] = {
        {"Interpreted", FW_KIND_JAVA, FW_STATE_INTERPRETED},
        {"C1 compiled", FW_KIND_JAVA, FW_STATE_BASELINE},
        {"JIT compiled", FW_KIND_JAVA, FW_STATE_OPTIMIZED},
        {"Inlined", FW_KIND_JAVA, FW_STATE_INLINED},
        {"C++", FW_KIND_NATIVE, FW_STATE_NONE},
        {"Kernel", FW_KIND_KERNEL, FW_STATE_NONE},
    };
    fw_slice description = fw_jfr_text(frames->chunk, entry, FW_JFR_TYPE, frames->text);
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (fw_slice_is(description, types[i].description))
            return (fw_frame){.kind = types[i].kind, .state = types[i].state};

    /* To the JDK, "Native" is a Java method that is declared so. */
    bool is_machine_code =
        frames->chunk->is_from_async_profiler && fw_slice_is(description, "Native");
    return (fw_frame){.kind = is_machine_code ? FW_KIND_NATIVE : FW_KIND_JAVA};
}

/* The name of the class or method that a slot refers to. Valid until the next text is read. */
static fw_slice name_in(fw_jfr_frames *frames, const fw_jfr_record *record, fw_jfr_slot slot)
{
    fw_jfr_record named;
    if (!fw_jfr_follow(frames->chunk, record, slot, &named))
        return fw_slice_of("");
    return fw_jfr_text(frames->chunk, &named, FW_JFR_NAME, frames->text);
}

static fw_frame_id add_unknown(fw_jfr_frames *frames)
{
    return fw_frames_add(&frames->reader->profile->frames, (fw_frame){.name = "[unknown]"});
}

/* A recording names no files, so this is where Java would have the class: "demo/Till.java". */
static char *file_of(fw_reader *reader, fw_slice owner)
{
    const char *inner = fw_slice_find(owner, "$");
    g_autofree char *path =
        fw_reader_text(reader, inner ? fw_slice_between(owner.data, inner) : owner);
    return g_strconcat(g_strdelimit(path, ".", '/'), ".java", NULL);
}

static int line_of(const fw_jfr_frames *frames, const fw_jfr_record *entry)
{
    int64_t line = fw_reader_keeps_lines(frames->reader) ? fw_jfr_number(entry, FW_JFR_LINE) : 0;
    return line > 0 && line <= G_MAXINT ? (int)line : 0;
}

static fw_frame_id add_java(fw_jfr_frames *frames, fw_frame frame, fw_slice owner, fw_slice method)
{
    fw_reader *reader = frames->reader;
    g_autoptr(GString) full = fw_jfr_class_name(owner, reader->settings->raw_names);
    g_string_append_len(g_string_append_c(full, '.'), method.data, (gssize)method.size);
    g_autofree char *name = fw_reader_text(reader, fw_slice_of_buffer(full));
    g_autofree char *file = frame.sampled_line > 0 ? file_of(reader, owner) : NULL;
    frame.name = name;
    frame.sampled_file = file;
    return fw_frames_add(&reader->profile->frames, frame);
}

static fw_frame_id add_native(fw_jfr_frames *frames, fw_kind kind, fw_slice library,
                              fw_slice symbol)
{
    fw_reader *reader = frames->reader;
    g_autofree char *name = fw_reader_name(reader, symbol);
    g_autofree char *module = fw_reader_text(reader, fw_slice_after_last(library, '/'));
    fw_frame frame = {.name = name, .module = module, .kind = kind};
    return fw_frames_add(&reader->profile->frames, frame);
}

static fw_frame_id add_method(fw_jfr_frames *frames, const fw_jfr_record *entry)
{
    fw_jfr_record method;
    g_autoptr(GString) buffer = g_string_new(NULL);
    if (!fw_jfr_follow(frames->chunk, entry, FW_JFR_METHOD, &method))
        return add_unknown(frames);
    fw_slice name = fw_jfr_text(frames->chunk, &method, FW_JFR_NAME, buffer);
    if (name.size == 0)
        return add_unknown(frames);

    /* What has no class is one of the JVM's stubs, or a remark such as "unknown_Java". */
    fw_frame frame = classify(frames, entry);
    frame.sampled_line = line_of(frames, entry);
    fw_slice owner = name_in(frames, &method, FW_JFR_TYPE);
    if (frame.kind == FW_KIND_JAVA && owner.size > 0)
        return add_java(frames, frame, owner, name);
    return add_native(frames, frame.kind == FW_KIND_JAVA ? FW_KIND_NATIVE : frame.kind, owner,
                      name);
}

fw_frame_id fw_jfr_method_frame(fw_jfr_frames *frames, const fw_jfr_record *entry)
{
    fw_fingerprint fingerprint =
        fw_jfr_print(fw_jfr_number(entry, FW_JFR_METHOD),
                     fw_jfr_number(entry, FW_JFR_TYPE) ^ (int64_t)line_of(frames, entry) << 32);
    fw_frame_id frame = fw_cache_find(frames->methods, fingerprint);
    if (G_UNLIKELY(frame == FW_ROOT_FRAME)) {
        frame = add_method(frames, entry);
        fw_cache_add(frames->methods, fingerprint, frame);
    }
    return frame;
}

static fw_frame_id add_class(fw_jfr_frames *frames, const fw_jfr_record *event)
{
    fw_reader *reader = frames->reader;
    fw_slice internal = name_in(frames, event, FW_JFR_CLASS);
    if (internal.size == 0)
        return FW_ROOT_FRAME;
    g_autoptr(GString) source = fw_jfr_class_name(internal, reader->settings->raw_names);
    g_autofree char *name = fw_reader_text(reader, fw_slice_of_buffer(source));
    return fw_frames_add(&reader->profile->frames, (fw_frame){.name = name, .kind = FW_KIND_CLASS});
}

fw_frame_id fw_jfr_class_frame(fw_jfr_frames *frames, const fw_jfr_record *event)
{
    if (!event->type->slots[FW_JFR_CLASS])
        return FW_ROOT_FRAME;
    fw_fingerprint fingerprint = fw_jfr_print(fw_jfr_number(event, FW_JFR_CLASS), 0);
    fw_frame_id frame = fw_cache_find(frames->classes, fingerprint);
    if (frame == FW_ROOT_FRAME) {
        frame = add_class(frames, event);
        fw_cache_add(frames->classes, fingerprint, frame);
    }
    return frame;
}
