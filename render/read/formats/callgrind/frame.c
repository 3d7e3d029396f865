#include "read/formats/callgrind/frame.h"

#include "model/names/symbol.h"
#include "read/symbols/native_frame.h"

#define UNKNOWN "???"

/*
 * Without the depth in "fib(int)'2" or the callers in "f'g'main". An apostrophe within brackets is
 * one of Rust's lifetimes.
 */
static fw_slice without_context(fw_slice name)
{
    bool is_balanced = true;
    for (size_t at = 0; at < name.size;) {
        char c = name.data[at];
        if (c == '\'' && at > 0 && at + 1 < name.size)
            return fw_slice_head(name, at);

        size_t size = fw_symbol_operator_size(name, at);
        if (is_balanced && (c == '<' || c == '(')) {
            size = fw_symbol_group_size(fw_slice_from(name, at));
            is_balanced = size > 0;
        }
        at += MAX(size, 1);
    }
    return name;
}

static char *name_of(const fw_callgrind_header *header, fw_slice name)
{
    fw_reader *reader = header->reader;
    if (name.size == 0)
        return g_strdup(UNKNOWN);
    /* PHP's names may hold paths, and so any character. */
    if (header->creator == FW_CALLGRIND_BY_XDEBUG)
        return fw_reader_text(reader, name);

    if (header->creator != FW_CALLGRIND_BY_OTHER)
        name = without_context(name);
    return fw_native_name(reader, name);
}

static fw_kind kind_of(const fw_callgrind_header *header, fw_slice name, fw_slice file)
{
    if (header->creator != FW_CALLGRIND_BY_XDEBUG)
        return header->is_native ? FW_KIND_NATIVE : FW_KIND_UNKNOWN;
    if (fw_slice_starts(name, "php::") || fw_slice_is(file, "php:internal"))
        return FW_KIND_BUILTIN;
    bool is_composers = fw_slice_find(file, "/vendor/") || fw_slice_find(file, "\\vendor\\");
    return is_composers ? FW_KIND_DEPENDENCY : FW_KIND_APP;
}

static char *text_if_known(fw_reader *reader, fw_slice text)
{
    return text.size == 0 || fw_slice_is(text, UNKNOWN) ? NULL : fw_reader_text(reader, text);
}

void fw_callgrind_frame_ensure(const fw_callgrind_header *header, const fw_callgrind_names *names,
                               fw_callgrind_function *function)
{
    if (function->frame != FW_ROOT_FRAME)
        return;
    fw_reader *reader = header->reader;
    fw_slice symbol = fw_callgrind_names_text(names, function->key.name);
    fw_slice path = fw_callgrind_names_text(names, function->key.file);
    fw_slice object = fw_callgrind_names_text(names, function->key.object);
    fw_kind kind = kind_of(header, symbol, path);

    /* The place that Xdebug gives for a built-in is where it was called. */
    g_autofree char *file = kind == FW_KIND_BUILTIN ? NULL : text_if_known(reader, path);
    g_autofree char *module = text_if_known(reader, fw_slice_after_last(object, '/'));
    g_autofree char *name = name_of(header, symbol);
    fw_frame frame = {name, file, module, .line = file ? function->line : 0, .kind = kind};
    function->frame = fw_frames_add(&reader->profile->frames, frame);
}
