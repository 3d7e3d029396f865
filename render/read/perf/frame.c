#include "read/perf/frame.h"

#include "model/symbol.h"
#include "read/script_frame.h"

/* Takes the last balanced "(...)" off the end, if white space comes before it. */
static bool take_module(fw_slice *text, fw_slice *module)
{
    if (!fw_slice_ends(*text, ")"))
        return false;
    size_t depth = 0;
    for (size_t at = text->size - 1; at > 0; at--) {
        depth += text->data[at] == ')';
        if (text->data[at] != '(' || --depth > 0)
            continue;
        if (!g_ascii_isspace(text->data[at - 1]))
            return false;
        *module = fw_slice_between(text->data + at + 1, fw_slice_end(*text) - 1);
        text->size = at;
        return true;
    }
    return false;
}

static fw_slice without_offset(fw_slice symbol)
{
    fw_slice offset = fw_slice_after_last(symbol, '+');
    fw_slice digits = offset;
    if (offset.size < symbol.size && fw_slice_strip_prefix(&digits, "0x") &&
        fw_slice_is_hex(digits))
        symbol.size -= offset.size + 1;
    return symbol;
}

/* Without a call chain, `-F +insn` and its kin print on after the frame. */
static fw_slice without_later_columns(fw_slice line)
{
    static const char *const labels[] = {" ABI:", " ilen: ", " insn: ", " IPC: "};
    for (size_t i = 0; i < G_N_ELEMENTS(labels) && !fw_slice_ends(line, ")"); i++) {
        const char *label = fw_slice_find(line, labels[i]);
        if (label)
            line = fw_slice_trim_end(fw_slice_between(line.data, label));
    }
    return line;
}

bool fw_perf_frame_parse(fw_slice line, fw_perf_frame *frame)
{
    enum {
        LONGEST_ADDRESS = 16
    };
    fw_slice address = fw_slice_next_word(&line);
    if (address.size > LONGEST_ADDRESS || !fw_slice_is_hex(address))
        return false;

    *frame = (fw_perf_frame){
        .address_size = address.size,
        .is_high = address.size == LONGEST_ADDRESS && fw_slice_starts(address, "ffff"),
    };
    line = without_later_columns(fw_slice_trim_end(line));
    if (take_module(&line, &frame->module) && fw_slice_is(frame->module, "inlined")) {
        frame->is_inlined = true;
        frame->module.size = 0;
    }
    fw_slice_strip_suffix(&frame->module, " (deleted)");
    frame->module = fw_slice_after_last(frame->module, '/');
    frame->symbol = without_offset(fw_slice_trim(line));
    return true;
}

static bool is_kernel(const fw_perf_frame *frame)
{
    static const char *const user_regions[] = {"[unknown]", "[vdso",  "[vsyscall]", "[vectors]",
                                               "[heap]",    "[stack", "[anon",      "[JIT"};
    fw_slice module = frame->module;
    if (module.size == 0)
        return frame->is_high;
    for (size_t i = 0; i < G_N_ELEMENTS(user_regions); i++)
        if (fw_slice_starts(module, user_regions[i]))
            return false;
    return fw_slice_starts(module, "[") || fw_slice_starts(module, "vmlinux") ||
           fw_slice_ends(module, ".ko") || fw_slice_find(module, ".ko.");
}

static bool is_perf_map(fw_slice module)
{
    return fw_slice_strip_prefix(&module, "perf-") && fw_slice_strip_suffix(&module, ".map") &&
           fw_slice_is_digits(module);
}

static bool is_jit(fw_slice module)
{
    return is_perf_map(module) ||
           (fw_slice_starts(module, "jitted-") && fw_slice_ends(module, ".so"));
}

/* Takes the "JS:" off the "JS:*fib /app/work.js:1:13" that Node writes. */
static bool take_script_tag(fw_slice *symbol)
{
    static const char *const tags[] = {
        "JS:", "LazyCompile:", "Function:", "Script:", "Eval:", "InterpretedFunction:"};
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++)
        if (fw_slice_strip_prefix(symbol, tags[i]))
            return true;
    return false;
}

static fw_frame_id add_script(fw_reader *reader, fw_slice symbol)
{
    fw_state state = symbol.size > 0 ? fw_script_state(symbol.data[0]) : FW_STATE_NONE;
    return fw_script_frame(reader, fw_slice_from(symbol, state != FW_STATE_NONE), state);
}

static char *tidy_name(fw_reader *reader, fw_slice symbol, bool in_java)
{
    if (reader->options->raw_names)
        return fw_reader_text(reader, symbol);

    symbol = fw_symbol_without_hash(fw_symbol_without_arguments(symbol));
    if (in_java && fw_slice_find(symbol, "/"))
        fw_slice_strip_prefix(&symbol, "L");
    return g_strdelimit(fw_reader_name(reader, symbol), ";", ':');
}

static bool is_unknown(fw_slice text)
{
    return text.size == 0 || fw_slice_is(text, "[unknown]") || fw_slice_is(text, "unknown");
}

static fw_kind kind_of(const fw_perf_frame *frame, bool in_java)
{
    if (is_kernel(frame))
        return FW_KIND_KERNEL;
    if (!is_jit(frame->module))
        return is_unknown(frame->module) && is_unknown(frame->symbol) ? FW_KIND_UNKNOWN
                                                                      : FW_KIND_NATIVE;
    bool names_class =
        fw_slice_find(frame->symbol, ";") || (in_java && fw_slice_find(frame->symbol, "/"));
    return names_class ? FW_KIND_JAVA : FW_KIND_JIT;
}

static fw_frame_id add_one(fw_reader *reader, fw_perf_frame frame, bool in_java)
{
    bool jit = is_jit(frame.module);
    if (jit && !reader->options->raw_names && take_script_tag(&frame.symbol))
        return add_script(reader, frame.symbol);

    g_autofree char *module =
        is_unknown(frame.module) ? NULL : fw_reader_text(reader, frame.module);
    g_autofree char *name = frame.symbol.size == 0 || fw_slice_is(frame.symbol, "[unknown]")
                                ? g_strconcat("[", module ? module : "unknown", "]", NULL)
                                : tidy_name(reader, frame.symbol, in_java);
    fw_frame result = {
        .name = name,
        .module = jit ? NULL : module, /* a JIT's file is named after a process, not its code */
        .kind = kind_of(&frame, in_java),
        .state = frame.is_inlined ? FW_STATE_INLINED : FW_STATE_NONE,
    };
    return fw_frames_add(&reader->profile->frames, result);
}

static const char *last_arrow(fw_slice text)
{
    for (size_t at = text.size; at-- > 2;)
        if (text.data[at - 1] == '>' && text.data[at - 2] == '-' && at > 2)
            return text.data + at - 2;
    return NULL;
}

void fw_perf_frame_add(fw_reader *reader, const fw_perf_frame *frame, bool in_java, GArray *ids)
{
    /* "a->b->c" is c inlined in b inlined in a; elsewhere an arrow is C++'s operator->. */
    fw_perf_frame outer = *frame;
    for (const char *arrow; is_perf_map(frame->module) && (arrow = last_arrow(outer.symbol));) {
        fw_perf_frame inner = outer;
        inner.symbol = fw_slice_between(arrow + strlen("->"), fw_slice_end(outer.symbol));
        inner.is_inlined = true;
        outer.symbol = fw_slice_between(outer.symbol.data, arrow);

        fw_frame_id id = add_one(reader, inner, in_java);
        g_array_append_val(ids, id);
    }
    fw_frame_id id = add_one(reader, outer, in_java);
    g_array_append_val(ids, id);
}
