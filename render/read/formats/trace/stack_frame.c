#include "read/formats/trace/stack_frame.h"

#include "read/symbols/script_frame.h"
#include "read/syntax/numbers.h"

/* Both the name and the URL may have brackets of their own. */
static bool split_place(fw_slice text, fw_script_function *function)
{
    if (!fw_slice_strip_suffix(&text, ")") ||
        !fw_digits_take_after_colon(&text, &function->column) ||
        !fw_digits_take_after_colon(&text, &function->line))
        return false;
    size_t depth = 1;
    for (size_t at = text.size; at-- > 0;) {
        depth += text.data[at] == ')';
        depth -= text.data[at] == '(';
        if (depth == 0) {
            function->name = fw_slice_trim(fw_slice_head(text, at));
            function->url = fw_slice_from(text, at + 1);
            return true;
        }
    }
    return false;
}

static fw_kind kind_of(fw_trace_stack_frame entry)
{
    if (fw_slice_is(entry.category, "JavaScript"))
        return FW_KIND_APP;
    bool is_engine = fw_slice_is(entry.category, "Native") || fw_slice_starts(entry.name, "[GC");
    return is_engine ? FW_KIND_NATIVE : FW_KIND_UNKNOWN;
}

fw_frame_id fw_trace_add_stack_frame(fw_reader *reader, fw_trace_stack_frame entry)
{
    fw_script_function function = {0};
    if (split_place(entry.name, &function)) {
        /* The name tells where the function had got to, which would make several of it. */
        if (fw_digits_to_int(entry.line, &function.line) &&
            !fw_digits_to_int(entry.column, &function.column))
            function.column = 0;
        return fw_script_function_frame(reader, function);
    }
    g_autofree char *name = fw_reader_name(reader, entry.name);
    fw_frame frame = {.name = *name ? name : "(unnamed)", .kind = kind_of(entry)};
    return fw_frames_add(&reader->profile->frames, frame);
}
