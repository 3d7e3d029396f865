#include "read/formats/firefox/function.h"

#include "read/symbols/native_frame.h"
#include "read/symbols/script_frame.h"

/* Takes " (...)" off the end. What is inside may have parentheses, and so may what is left. */
static bool take_parenthesis(fw_slice *text, const char *opening, fw_slice *inside)
{
    const char *start = fw_slice_ends(*text, ")") ? fw_slice_find(*text, opening) : NULL;
    if (!start)
        return false;
    *inside = fw_slice_between(start + strlen(opening), fw_slice_end(*text) - 1);
    *text = fw_slice_between(text->data, start);
    return true;
}

/* "NAME (in LIB)", and then perhaps " + 123" or " (file:line)". */
static bool parse_symbol(fw_slice text, fw_ff_function *function)
{
    fw_slice rest = text;
    if (fw_slice_is_digits(fw_slice_last_word(&rest)) && fw_slice_find(rest, ") +")) {
        rest = fw_slice_trim_end(rest);
        if (fw_slice_strip_suffix(&rest, " +"))
            text = rest;
    }
    fw_slice library;
    if (!take_parenthesis(&text, " (in ", &library))
        return false;

    const char *between = fw_slice_find(library, ") (");
    if (between) {
        function->file = fw_slice_between(between + strlen(") ("), fw_slice_end(library));
        fw_script_take_position(&function->file, &function->sampled_line, &function->column);
        library = fw_slice_between(library.data, between);
    }
    function->name = text;
    function->library = fw_slice_file_name(library);
    return true;
}

static fw_slice without_source_number(fw_slice text)
{
    fw_slice number = fw_slice_after_last(text, '[');
    fw_slice digits = number;
    if (number.size < text.size && fw_slice_strip_suffix(&digits, "]") &&
        fw_slice_is_digits(digits))
        text.size -= number.size + 1;
    return text;
}

/* A label may end in a URL too, but has a word before it. */
static bool is_url(fw_slice text)
{
    fw_slice word = fw_slice_next_word(&text);
    return (fw_slice_find(word, "://") && g_ascii_islower(word.data[0])) ||
           fw_slice_starts(word, "self-hosted:");
}

/* "NAME (URL:LINE:COLUMN)[N]", or the place alone for code that has no name. */
static bool parse_script(fw_slice text, fw_ff_function *function)
{
    fw_ff_function script = *function;
    script.name = script.file = without_source_number(text);
    bool is_named = !is_url(text);
    if (is_named && !take_parenthesis(&script.name, " (", &script.file))
        return false;
    if (!fw_script_take_position(&script.file, &script.line, &script.column) && is_named)
        return false;
    script.is_script = true;
    *function = script;
    return true;
}

fw_ff_function fw_ff_function_parse(fw_slice location)
{
    fw_ff_function function = {location, fw_slice_of(""), .library = fw_slice_of("")};
    if (!parse_symbol(location, &function))
        parse_script(location, &function);
    return function;
}

/* "loader.js -> app.js" is app.js, by way of its loader. */
static fw_slice without_loaders(fw_slice url)
{
    for (const char *arrow; (arrow = fw_slice_find(url, " -> "));)
        url = fw_slice_between(arrow + strlen(" -> "), fw_slice_end(url));
    return url;
}

/* The path in "git:HOST/REPOSITORY:PATH:REVISION", which is the same file in the next build. */
static fw_slice without_revision(fw_slice file)
{
    fw_slice rest = file;
    if (!fw_slice_strip_prefix(&rest, "git:") && !fw_slice_strip_prefix(&rest, "hg:"))
        return file;
    const char *start = fw_slice_find(rest, ":");
    const char *end = fw_slice_after_last(rest, ':').data - 1;
    return start && start < end ? fw_slice_between(start + 1, end) : file;
}

static fw_frame_id add_script(fw_reader *reader, const fw_ff_function *function,
                              fw_script_function script)
{
    script.kind = function->is_idle ? FW_KIND_IDLE : FW_KIND_UNKNOWN;
    if (function->is_inlined)
        script.state = FW_STATE_INLINED;
    else if (script.state == FW_STATE_NONE)
        script.state = function->state;
    return fw_script_function_frame(reader, script);
}

static fw_ff_frame add_compiled(fw_reader *reader, const fw_ff_function *function,
                                fw_script_function script)
{
    fw_ff_frame frame = {.id = add_script(reader, function, script)};
    script.name = function->name;
    frame.code = add_script(reader, function, script);
    return frame;
}

static fw_kind kind_of(const fw_ff_function *function)
{
    fw_slice library = function->library;
    if (function->kind != FW_KIND_UNKNOWN)
        return function->kind;
    if (function->is_script ||
        (fw_slice_starts(library, "jit-") && fw_slice_ends(library, ".dump")))
        return FW_KIND_JIT;
    if (library.size > 0)
        return fw_native_kind(function->name, library, false);
    bool is_label =
        function->may_be_label && function->file.size == 0 && !fw_native_is_address(function->name);
    return is_label ? FW_KIND_LABEL : FW_KIND_UNKNOWN;
}

/* The caller frees it. */
static char *name_of(fw_reader *reader, const fw_ff_function *function, const char *library)
{
    fw_slice symbol = function->name;
    if (symbol.size == 0)
        return g_strconcat("[", *library ? library : "unknown", "]", NULL);
    if (!*library)
        return fw_reader_name(reader, symbol);
    if (fw_native_is_address(symbol)) { /* two libraries may well have code at one offset */
        g_autofree char *address = fw_reader_text(reader, symbol);
        return g_strconcat(address, " in ", library, NULL);
    }
    return fw_native_name(reader, symbol);
}

static fw_frame_id add_code(fw_reader *reader, const fw_ff_function *function, fw_kind kind)
{
    g_autofree char *library = fw_reader_text(reader, function->library);
    g_autofree char *name = name_of(reader, function, library);
    g_autofree char *file = fw_reader_text(reader, without_revision(function->file));
    fw_frame frame = {
        .name = name,
        .file = file,
        .line = *file ? function->line : 0,
        .sampled_line = *file && fw_reader_keeps_lines(reader) ? function->sampled_line : 0,
        .module = kind == FW_KIND_JIT ? NULL : library, /* that is named after a process */
        .kind = function->is_idle && kind != FW_KIND_KERNEL ? FW_KIND_IDLE : kind,
        .state = function->is_inlined ? FW_STATE_INLINED : FW_STATE_NONE,
    };
    return fw_frames_add(&reader->profile->frames, frame);
}

fw_ff_frame fw_ff_function_add(fw_reader *reader, fw_ff_function function)
{
    if (function.is_script && function.file.size > 0) {
        fw_script_function script = {function.name, without_loaders(function.file), function.line,
                                     .column = function.column};
        return (fw_ff_frame){.id = add_script(reader, &function, script)};
    }

    fw_kind kind = kind_of(&function);
    if (kind == FW_KIND_JIT && !reader->settings->raw_names) {
        fw_slice text = function.name;
        fw_state state = FW_STATE_NONE;
        if (fw_script_take_tag(&text, &state))
            return add_compiled(reader, &function, fw_script_parse(text, state));
        fw_script_function script = fw_script_parse(text, state);
        if (function.is_script && script.line > 0)
            return (fw_ff_frame){add_script(reader, &function, script), .is_heading = true};
    }
    return (fw_ff_frame){.id = add_code(reader, &function, kind)};
}
