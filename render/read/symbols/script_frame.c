#include "read/symbols/script_frame.h"

#include "read/syntax/numbers.h"

/* Node's module loaders and start-up code, of today and back to Node 8. */
static bool is_start_up_script(const char *path)
{
    static const char *const starts[] = {"internal/modules/",
                                         "internal/main/",
                                         "internal/bootstrap/realm",
                                         "internal/bootstrap/loaders",
                                         "internal/bootstrap/node",
                                         "internal/bootstrap/pre_execution",
                                         "internal/process/pre_execution",
                                         "internal/process/esm_loader",
                                         "internal/module.js",
                                         "module.js",
                                         "bootstrap_node.js",
                                         NULL};
    fw_slice script = fw_slice_of(path);
    fw_slice_strip_prefix(&script, "node:");
    return fw_slice_any(script, fw_slice_starts, starts);
}

/* Old Node's own scripts have no folder. Nor has "[eval]", but that is the user's code. */
static bool is_core_script(const char *path)
{
    return g_str_has_prefix(path, "node:") || g_str_has_prefix(path, "internal/") ||
           (!strpbrk(path, "/\\") && g_str_has_suffix(path, ".js"));
}

/* Firefox's own modules, and the builtins that its engine has in JavaScript. */
static bool is_browser_script(const char *path)
{
    return g_str_has_prefix(path, "resource://") || g_str_has_prefix(path, "chrome://") ||
           g_str_has_prefix(path, "moz-src://") || g_str_equal(path, "self-hosted") ||
           strstr(path, "/omni.ja!/");
}

static fw_kind kind_without_script(const char *name)
{
    static const char *const engine[] = {"(program)", "(idle)", "(garbage collector)", NULL};
    if (g_str_has_prefix(name, FW_SCRIPT_REGEXP))
        return FW_KIND_REGEXP;
    if (g_str_has_prefix(name, "wasm-function["))
        return FW_KIND_WASM;
    return g_strv_contains(engine, name) ? FW_KIND_V8 : FW_KIND_NATIVE;
}

static fw_kind kind_of(const char *name, const char *path, bool is_top_level)
{
    if (!*path)
        return kind_without_script(name);
    if (g_str_has_prefix(path, "wasm://") || g_str_has_suffix(path, ".wasm"))
        return FW_KIND_WASM;
    if (g_str_has_prefix(path, "native "))
        return FW_KIND_NATIVE;
    if (is_browser_script(path))
        return FW_KIND_CORE;
    if (is_core_script(path))
        return is_top_level || is_start_up_script(path) ? FW_KIND_INIT : FW_KIND_CORE;
    return strstr(path, "node_modules") ? FW_KIND_DEPENDENCY : FW_KIND_APP;
}

/* Whether `text` starts like " C:\app" or "/C:/app", with `before` as its first character. */
static bool has_drive_after(fw_slice text, char before)
{
    return text.size > 3 && text.data[0] == before && g_ascii_isalpha(text.data[1]) &&
           text.data[2] == ':' && (text.data[3] == '/' || text.data[3] == '\\');
}

/* Only a file URL is decoded: in a bare path, "%20" is those three characters. */
static char *path_of(fw_reader *reader, fw_slice url)
{
    g_autofree char *text = fw_reader_text(reader, url);
    fw_slice path = fw_slice_of(text);
    if (!fw_slice_strip_prefix(&path, "file://"))
        return g_steal_pointer(&text);
    if (has_drive_after(path, '/'))
        path = fw_slice_from(path, 1);
    g_autofree char *decoded = g_uri_unescape_string(path.data, NULL);
    return fw_reader_text(reader, decoded ? fw_slice_of(decoded) : path);
}

fw_frame_id fw_script_function_add(fw_reader *reader, fw_frames *frames,
                                   fw_script_function function)
{
    g_autofree char *name = fw_reader_name(reader, function.name);
    g_autofree char *file = path_of(reader, function.url);
    bool is_top_level = !*name && function.line == 1 && function.column <= 1;
    fw_frame frame = {
        .name = *name ? name : "(anonymous)",
        .file = file,
        .line = function.line,
        .column = function.line > 0 ? function.column : 0,
        .by_line = function.line > 0,
        .kind =
            function.kind != FW_KIND_UNKNOWN ? function.kind : kind_of(name, file, is_top_level),
        .state = function.state,
    };
    return fw_frames_add(frames, frame);
}

fw_frame_id fw_script_function_frame(fw_reader *reader, fw_script_function function)
{
    return fw_script_function_add(reader, &reader->profile->frames, function);
}

fw_frame_id fw_script_unknown_frame(fw_reader *reader)
{
    return fw_frames_add(&reader->profile->frames, (fw_frame){.name = "(unknown)"});
}

fw_state fw_script_take_state(fw_slice *text)
{
    if (fw_slice_strip_prefix(text, "~"))
        return FW_STATE_INTERPRETED;
    if (fw_slice_strip_prefix(text, "^"))
        return FW_STATE_BASELINE;

    /* "o" marks code that replaced a running loop; "'" marks code made for one closure. */
    fw_slice rest = *text;
    fw_slice_strip_prefix(&rest, "o");
    if (!fw_slice_strip_prefix(&rest, "+") && !fw_slice_strip_prefix(&rest, "*"))
        return FW_STATE_NONE;
    fw_slice_strip_prefix(&rest, "'");
    *text = rest;
    return FW_STATE_OPTIMIZED;
}

bool fw_script_take_tag(fw_slice *symbol, fw_state *state)
{
    static const char *const tags[] = {
        "JS:", "LazyCompile:", "Function:", "Script:", "Eval:", "InterpretedFunction:"};
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++) {
        if (fw_slice_strip_prefix(symbol, tags[i])) {
            *state = fw_script_take_state(symbol);
            return true;
        }
    }
    return false;
}

bool fw_script_take_position(fw_slice *text, int *line, int *column)
{
    int last = 0;
    int before_last = 0;
    if (fw_digits_take_after_colon(text, &last))
        fw_digits_take_after_colon(text, &before_last);
    *line = before_last > 0 ? before_last : last;
    *column = before_last > 0 ? last : 0;
    return *line > 0;
}

/* Both the function ("get size") and the path may hold spaces, so look for how a path starts. */
static fw_slice find_path(fw_slice text)
{
    static const char *const starts[] = {" file:", " node:", " http:", " https:", " /"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        const char *space = fw_slice_find(text, starts[i]);
        if (space)
            return fw_slice_between(space + 1, fw_slice_end(text));
    }
    for (size_t at = 0; at < text.size; at++)
        if (has_drive_after(fw_slice_from(text, at), ' '))
            return fw_slice_from(text, at + 1);

    /* Old V8 wrote builtins in JavaScript, and placed them in "native array.js". */
    fw_slice path = fw_slice_after_last(text, ' ');
    fw_slice before = fw_slice_head(text, text.size - path.size);
    if (path.size > 0 && fw_slice_strip_suffix(&before, " native "))
        return fw_slice_from(text, before.size + 1);
    return path;
}

fw_script_function fw_script_parse(fw_slice text, fw_state state)
{
    fw_script_function function = {.state = state};
    if (fw_script_take_position(&text, &function.line, &function.column)) {
        function.url = find_path(text);
        function.name = fw_slice_trim(fw_slice_head(text, text.size - function.url.size));
    } else if (fw_slice_ends(text, ".js")) {
        /* Node 8 names a script's top-level code by the path alone. */
        function.url = fw_slice_trim(text);
        function.line = function.column = 1;
    } else {
        function.name = fw_slice_trim(text);
    }
    if (function.line == 0 && function.name.size > 0)
        function.kind = FW_KIND_WASM;
    return function;
}

bool fw_script_parse_tagged(fw_slice symbol, fw_script_function *function)
{
    /* The tag alone proves nothing: "JS::Call" and "Function::New" are C++. */
    fw_state state = FW_STATE_NONE;
    if (!fw_script_take_tag(&symbol, &state) || fw_slice_starts(symbol, ":"))
        return false;
    *function = fw_script_parse(symbol, state);
    return state != FW_STATE_NONE || (function->line > 0 && function->column > 0);
}

fw_frame_id fw_script_frame(fw_reader *reader, fw_slice text, fw_state state)
{
    return fw_script_function_frame(reader, fw_script_parse(text, state));
}
