#include "read/symbols/native_frame.h"

#include "model/names/symbol.h"
#include "read/symbols/script_frame.h"

char *fw_native_name(fw_reader *reader, fw_slice symbol)
{
    g_autofree char *text = fw_reader_text(reader, symbol);
    if (reader->settings->raw_names)
        return g_steal_pointer(&text);
    g_autofree char *name = fw_symbol_name(text);
    return fw_reader_name(reader, fw_symbol_without_hash(fw_slice_of(name)));
}

char *fw_native_java_name(fw_reader *reader, fw_slice symbol)
{
    if (reader->settings->raw_names)
        return fw_reader_text(reader, symbol);

    /* A class may be spelled as in a descriptor: "Ljava/io/File;". */
    if (fw_slice_find(fw_symbol_without_arguments(symbol), "/"))
        fw_slice_strip_prefix(&symbol, "L");
    g_autofree char *name = fw_native_name(reader, symbol);
    return g_strdelimit(fw_symbol_without_run_numbers(name), ";", ':');
}

static char *tidy_name(fw_reader *reader, fw_slice symbol, bool in_jvm)
{
    if (in_jvm)
        return fw_native_java_name(reader, symbol);
    char *name = fw_native_name(reader, symbol);
    return reader->settings->raw_names ? name : g_strdelimit(name, ";", ':');
}

fw_frame_id fw_native_add(fw_reader *reader, fw_frames *frames, fw_native native)
{
    fw_script_function function;
    if (!reader->settings->raw_names && fw_script_parse_tagged(native.symbol, &function))
        return fw_script_function_add(reader, frames, function);

    bool in_jvm = native.in_jvm || native.kind == FW_KIND_JAVA;
    g_autofree char *module =
        fw_native_is_unknown(native.module) ? NULL : fw_reader_text(reader, native.module);
    g_autofree char *name = native.symbol.size == 0 || fw_slice_is(native.symbol, "[unknown]")
                                ? g_strconcat("[", module ? module : "unknown", "]", NULL)
                                : tidy_name(reader, native.symbol, in_jvm);
    g_autofree char *qualified =
        native.is_qualified && module ? g_strconcat(module, "`", name, NULL) : NULL;
    g_autofree char *file = native.file.size ? fw_reader_text(reader, native.file) : NULL;

    /* A JIT's file is named after a process, not its code. */
    bool is_generated = native.kind == FW_KIND_JAVA || native.kind == FW_KIND_JIT;
    fw_frame frame = {
        .name = qualified ? qualified : name,
        .module = is_generated ? NULL : module,
        .file = file,
        .sampled_line = fw_reader_keeps_lines(reader) ? native.line : 0,
        .kind = native.kind,
        .state = native.is_inlined ? FW_STATE_INLINED : FW_STATE_NONE,
    };
    return fw_frames_add(frames, frame);
}

/* Both a symbol and a path may hold parentheses, so this looks for the last balanced group. */
fw_slice fw_native_take_module(fw_slice *text)
{
    fw_slice none = fw_slice_head(*text, 0);
    if (!fw_slice_ends(*text, ")"))
        return none;
    size_t depth = 0;
    for (size_t at = text->size - 1; at > 0; at--) {
        depth += text->data[at] == ')';
        if (text->data[at] != '(' || --depth > 0)
            continue;
        if (!g_ascii_isspace(text->data[at - 1]))
            return none;
        fw_slice path = fw_slice_between(text->data + at + 1, fw_slice_end(*text) - 1);
        fw_slice_strip_suffix(&path, " (deleted)");
        text->size = at;
        return fw_slice_after_last(path, '/');
    }
    return none;
}

bool fw_native_take_inlined(fw_slice *symbol, fw_slice *inlined)
{
    for (size_t at = symbol->size; at-- > strlen("a->");) {
        if (symbol->data[at - 1] == '>' && symbol->data[at - 2] == '-') {
            *inlined = fw_slice_from(*symbol, at);
            symbol->size = at - strlen("->");
            return true;
        }
    }
    return false;
}

bool fw_native_is_unknown(fw_slice text)
{
    return text.size == 0 || fw_slice_is(text, "[unknown]") || fw_slice_is(text, "unknown");
}

bool fw_native_is_address(fw_slice text)
{
    return fw_slice_strip_prefix(&text, "0x") && fw_slice_is_hex(text);
}

bool fw_native_is_high(fw_slice address)
{
    enum {
        DIGITS = 16
    };
    fw_slice_strip_prefix(&address, "0x");
    return address.size == DIGITS && fw_slice_starts(address, "ffff") && fw_slice_is_hex(address);
}

bool fw_native_is_linux(fw_slice module)
{
    static const char *const user_regions[] = {
        "[unknown]", "[vdso", "[vsyscall]", "[vectors]", "[heap]", "[stack", "[anon", "[JIT", NULL};
    return !fw_slice_any(module, fw_slice_starts, user_regions) &&
           (fw_slice_starts(module, "[") || fw_slice_starts(module, "vmlinux") ||
            fw_slice_ends(module, ".ko") || fw_slice_find(module, ".ko."));
}

bool fw_native_is_perf_map(fw_slice module)
{
    return fw_slice_strip_prefix(&module, "perf-") && fw_slice_strip_suffix(&module, ".map") &&
           fw_slice_is_digits(module);
}

bool fw_native_is_jit(fw_slice module)
{
    return fw_native_is_perf_map(module) ||
           (fw_slice_starts(module, "jitted-") && fw_slice_ends(module, ".so"));
}

fw_kind fw_native_kind(fw_slice symbol, fw_slice module, bool in_jvm)
{
    if (fw_native_is_linux(module))
        return FW_KIND_KERNEL;
    if (!fw_native_is_jit(module))
        return fw_native_is_unknown(module) && fw_native_is_unknown(symbol) ? FW_KIND_UNKNOWN
                                                                            : FW_KIND_NATIVE;
    bool names_class = fw_slice_find(symbol, ";") || (in_jvm && fw_slice_find(symbol, "/"));
    return names_class ? FW_KIND_JAVA : FW_KIND_JIT;
}

bool fw_native_enters_kernel(fw_slice symbol)
{
    static const char *const prefixes[] = {"entry_SYS",
                                           "entry_INT80",
                                           "do_syscall_64",
                                           "__x64_sys_",
                                           "__arm64_sys_",
                                           "asm_exc_",
                                           "asm_sysvec_",
                                           "asm_common_int",
                                           "ret_from_",
                                           "ret_fast_syscall",
                                           "el0_",
                                           "el0t_",
                                           "el1h_",
                                           "system_call_",
                                           "secondary_start",
                                           "start_kernel",
                                           "cpu_startup_entry",
                                           "finish_task_switch",
                                           NULL};
    return fw_slice_any(symbol, fw_slice_starts, prefixes);
}
