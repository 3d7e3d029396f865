#include "read/script_frame.h"

fw_kind fw_script_kind(const char *path)
{
    if (strstr(path, "node_modules"))
        return FW_KIND_DEPENDENCY;
    bool is_built_in = g_str_has_prefix(path, "node:") || g_str_has_prefix(path, "internal/") ||
                       !strpbrk(path, "/\\");
    return is_built_in ? FW_KIND_CORE : FW_KIND_APP;
}

fw_state fw_script_state(char marker)
{
    switch (marker) {
    case '~':
        return FW_STATE_INTERPRETED;
    case '^':
        return FW_STATE_BASELINE;
    case '+':
    case '*':
        return FW_STATE_OPTIMIZED;
    default:
        return FW_STATE_NONE;
    }
}

/* Takes ":12" off the end. 0 if it is not there. */
static int take_number(fw_slice *text)
{
    fw_slice digits = fw_slice_after_last(*text, ':');
    double number = 0;
    if (digits.size == text->size || !fw_slice_is_digits(digits) ||
        !fw_slice_to_number(digits, &number) || number > G_MAXINT)
        return 0;
    text->size -= digits.size + 1;
    return (int)number;
}

/* Both the function ("get size") and the path may hold spaces, so look for how a path starts. */
static fw_slice find_path(fw_slice text)
{
    static const char *const starts[] = {" /", " file:", " node:", " http"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        const char *space = fw_slice_find(text, starts[i]);
        if (space)
            return fw_slice_between(space + 1, fw_slice_end(text));
    }
    return fw_slice_after_last(text, ' ');
}

fw_frame_id fw_script_frame(fw_reader *reader, fw_slice text, fw_state state)
{
    int last = take_number(&text);
    int before_last = take_number(&text);
    fw_slice path = last > 0 ? find_path(text) : (fw_slice){0};
    fw_slice function = fw_slice_trim(fw_slice_head(text, text.size - path.size));
    fw_slice_strip_prefix(&path, "file://");

    g_autofree char *name = fw_reader_text(reader, function);
    g_autofree char *file = fw_reader_text(reader, path);
    fw_frame frame = {
        .name = *name ? name : "(anonymous)",
        .file = file,
        .line = before_last > 0 ? before_last : last,
        .by_line = !*name,
        .kind = *file ? fw_script_kind(file) : FW_KIND_JIT,
        .state = state,
    };
    return fw_frames_add(&reader->profile->frames, frame);
}
