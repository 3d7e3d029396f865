#include "read/formats/folded/frame.h"

#include "model/names/place.h"
#include "read/formats/folded/jvm.h"
#include "read/symbols/native_frame.h"
#include "read/symbols/script_frame.h"

/* async-profiler's rule: "java/util/Map.get" and "Board.route" are Java, "/usr/lib/libz.so" not. */
static bool looks_like_java(const char *name)
{
    if (strchr("/[<(.", name[0]) || strstr(name, " ("))
        return false;
    if (strchr(name, '/'))
        return !strchr(name, ' ');
    return g_ascii_isupper(name[0]) && strchr(name, '.') && !strstr(name, "::");
}

/* In allocation and lock profiles the leaf is a class: "int[]", "java/io/File", "Board$Cell". */
static bool looks_like_class(const char *name)
{
    if (g_str_has_suffix(name, "[]") && !strchr(name, ' '))
        return !strstr(name, "operator");
    if (strpbrk(name, "(:<"))
        return false;
    fw_slice last = fw_slice_after_last(fw_slice_after_last(fw_slice_of(name), '/'), '.');
    bool is_lambda = fw_slice_starts(last, "0x") && strstr(name, "$$Lambda");
    return is_lambda || (g_ascii_isupper(last.data[0]) && !fw_slice_find(last, "_"));
}

static fw_state state_of(char suffix)
{
    switch (suffix) {
    case '0':
        return FW_STATE_INTERPRETED;
    case '1':
        return FW_STATE_BASELINE;
    case 'j':
        return FW_STATE_OPTIMIZED;
    case 'i':
        return FW_STATE_INLINED;
    default:
        return FW_STATE_NONE;
    }
}

static fw_kind kind_of(const char *name, char suffix, bool is_leaf)
{
    if (is_leaf && (suffix == 'k' || suffix == 'i') && looks_like_class(name))
        return FW_KIND_CLASS;
    if (suffix == 'k')
        return FW_KIND_KERNEL;
    if (suffix == 'w')
        return FW_KIND_WAKER;
    fw_placed_name place;
    if (fw_split_place(name, &place) && fw_is_python_file(place.file))
        return FW_KIND_PYTHON;
    if (suffix == '0' || suffix == '1' || looks_like_java(name))
        return FW_KIND_JAVA;
    if (suffix == 'j')
        return strchr(name, '.') && !strpbrk(name, ": ") ? FW_KIND_JAVA : FW_KIND_JIT;
    /* "[unknown]" and "[truncated]" are remarks, not code. */
    return name[0] == '[' ? FW_KIND_UNKNOWN : FW_KIND_NATIVE;
}

/* Takes "_[k]" or the like off the end, and returns its letter; 0 if there is none. */
static char take_suffix(fw_slice *text)
{
    size_t size = strlen("_[k]");
    if (text->size <= size)
        return 0;
    const char *suffix = fw_slice_end(*text) - size;
    if (suffix[0] != '_' || suffix[1] != '[' || !suffix[2] || !strchr("01ijkw", suffix[2]) ||
        suffix[3] != ']')
        return 0;
    text->size -= size;
    return suffix[2];
}

/* Finds the name in "[AWT-EventQueue-0 tid=4142]" or "[tid=4122]". */
static bool is_thread(fw_slice text, fw_slice *name)
{
    if (!fw_slice_strip_prefix(&text, "[") || !fw_slice_strip_suffix(&text, "]"))
        return false;
    fw_slice id = fw_slice_last_word(&text);
    *name = fw_slice_trim(text);
    return fw_slice_strip_prefix(&id, "tid=") && fw_slice_is_digits(id);
}

fw_frame_id fw_folded_frame(fw_reader *reader, fw_slice text, bool is_leaf)
{
    /* Files joined with `cat` bring their byte order marks along. */
    fw_slice_strip_prefix(&text, FW_BYTE_ORDER_MARK);
    bool is_literal = reader->settings->raw_names || fw_slice_starts(text, " ");
    text = fw_slice_trim(text);
    if (text.size == 0)
        return FW_ROOT_FRAME;

    char suffix = take_suffix(&text);
    fw_script_function function;
    if (!is_literal && fw_script_parse_tagged(text, &function))
        return fw_script_function_frame(reader, function);

    bool is_method = fw_folded_starts_method(text);
    g_autofree char *name =
        is_method ? fw_native_java_name(reader, text) : fw_reader_name(reader, text);
    fw_frame frame = {name, .kind = is_method ? FW_KIND_JAVA : kind_of(name, suffix, is_leaf)};
    if (frame.kind != FW_KIND_CLASS)
        frame.state = state_of(suffix);

    fw_slice thread_name;
    g_autofree char *thread = NULL;
    if (is_thread(text, &thread_name)) {
        thread = fw_reader_text(reader, thread_name);
        frame.thread = thread;
        frame.kind = FW_KIND_THREAD;
    }
    return fw_frames_add(&reader->profile->frames, frame);
}
