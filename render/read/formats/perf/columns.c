#include "read/formats/perf/columns.h"

#include "read/symbols/native_frame.h"

enum {
    SHORTEST_ADDRESS = 4 /* below that, words such as "add" and "12" are likelier */
};

size_t fw_perf_last_width(fw_slice text)
{
    fw_slice before = text;
    fw_slice word = fw_slice_last_word(&before);
    return (size_t)(fw_slice_end(word) - fw_slice_end(fw_slice_trim_end(before)));
}

static fw_slice cut_at(fw_slice text, const char *place)
{
    return place ? fw_slice_trim_end(fw_slice_between(text.data, place)) : text;
}

static bool is_one_of(char letter, const char *letters)
{
    return letter && strchr(letters, letter);
}

/* Where the first branch has its "/X/A/12": in a transaction, aborted, and cycles. Or NULL. */
static const char *find_branch_flags(fw_slice text)
{
    for (size_t i = 0; i + strlen("/X/A/") < text.size; i++) {
        const char *at = text.data + i;
        if (at[0] == '/' && at[2] == '/' && at[4] == '/' && is_one_of(at[1], "X-") &&
            is_one_of(at[3], "A-") && g_ascii_isdigit(at[5]))
            return at;
    }
    return NULL;
}

/* Whether `text` ends in a module that could be nothing else: "(/app)" or "([vdso])". */
static bool ends_in_path(fw_slice text)
{
    const char *end = fw_slice_end(text);
    if (fw_native_take_module(&text).size == 0)
        return false;
    fw_slice group = fw_slice_trim(fw_slice_between(fw_slice_end(text), end));
    return fw_slice_starts(group, "(/") || fw_slice_starts(group, "([");
}

/* A branch is " 0xFROM/0xTO/FLAGS". brstacksym has names there, and no blank before the first. */
static fw_slice without_branches(fw_slice text)
{
    const char *flags = find_branch_flags(text);
    if (!flags)
        return text;
    text = fw_slice_between(text.data, flags);
    const char *first = g_strrstr_len(text.data, (gssize)text.size, " 0x");
    if (first)
        return cut_at(text, first);

    bool in_module = false;
    for (size_t at = 1; at + 1 < text.size; at++) {
        const char *here = text.data + at;
        if (*here == '(')
            in_module = here[-1] == ' ' && is_one_of(here[1], "/[");
        else if (*here == ')' && in_module && here[1] != ' ')
            return fw_slice_head(text, at + 1);
    }
    return cut_at(text, fw_slice_find(text, "+0x"));
}

/* A sample of a branch goes on to say where it led: " => ADDRESS SYMBOL (MODULE)". */
static fw_slice without_target(fw_slice text)
{
    const char *arrow = fw_slice_find(text, " => ");
    if (!arrow)
        return text;
    fw_slice target = fw_slice_between(arrow + strlen(" => "), fw_slice_end(text));
    return fw_slice_is_hex(fw_slice_next_word(&target)) ? cut_at(text, arrow) : text;
}

static bool is_page_size(fw_slice word)
{
    return fw_slice_is(word, "N/A") ||
           (word.size > 1 && is_one_of(word.data[word.size - 1], "BKMGT") &&
            fw_slice_is_digits(fw_slice_head(word, word.size - 1)));
}

/* A script's name may end in a path too, but then a line or an offset follows. */
static bool is_cgroup(fw_slice word, fw_slice before)
{
    if (fw_slice_is(word, "unknown"))
        return before.size == 0 || fw_slice_ends(before, ")");
    return fw_slice_starts(word, "/") && !fw_slice_ends(word, ")") && !fw_slice_find(word, "+0x") &&
           !fw_slice_is_digits(fw_slice_after_last(word, ':'));
}

/* Takes off the columns that have no label, which only their place and their shape give away. */
static fw_slice without_unlabelled(fw_slice text)
{
    fw_slice before = text;
    fw_slice word = fw_slice_last_word(&before);
    if (is_cgroup(word, fw_slice_trim_end(before))) {
        text = fw_slice_trim_end(before);
        word = fw_slice_last_word(&before);
    }
    for (int sizes = 0; sizes < 2 && is_page_size(word); sizes++) {
        text = fw_slice_trim_end(before);
        word = fw_slice_last_word(&before);
    }
    /* No blank sets a physical address off, so it is narrower than a frame's. */
    before = fw_slice_trim_end(before);
    bool is_physical = fw_slice_is_hex(word) && word.size < FW_PERF_ADDRESS_WIDTH &&
                       (fw_perf_last_width(text) == FW_PERF_ADDRESS_WIDTH || ends_in_path(before));
    return is_physical ? before : text;
}

fw_slice fw_perf_without_later_columns(fw_slice text)
{
    static const char *const labels[] = {
        " ABI:", " BPF output:", " ilen: ", " insn: ", "\t\t" /* disasm */, " IPC: ",
    };
    text = fw_slice_trim_end(text);
    if (text.size == 0)
        return text;
    /* Only disasm and ipc, which have tabs, can end as a module does. */
    if (fw_slice_ends(text, ")") && !memchr(text.data, '\t', text.size))
        return without_target(text);
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        text = cut_at(text, fw_slice_find(text, labels[i]));
    return without_unlabelled(without_target(without_branches(text)));
}

/* The text from the last address that is padded as a frame's is, with a blank to set it off. */
static fw_slice from_padded_address(fw_slice text)
{
    for (fw_slice before = text, word; (word = fw_slice_last_word(&before)).size > 0;) {
        size_t blanks = (size_t)(word.data - fw_slice_end(fw_slice_trim_end(before)));
        if (blanks + word.size > FW_PERF_ADDRESS_WIDTH && word.size <= FW_PERF_ADDRESS_WIDTH &&
            fw_slice_is_hex(word))
            return fw_slice_between(word.data, fw_slice_end(text));
    }
    return fw_slice_head(text, 0);
}

/*
 * Where a web page or a script has squeezed the padding, a module has to vouch for the frame. Its
 * address is then the first one, or one that follows another address or an address's module.
 */
static fw_slice from_squeezed_address(fw_slice text)
{
    fw_slice frame = fw_slice_head(text, 0);
    fw_slice rest = text;
    fw_native_take_module(&rest);
    bool may_start = true;
    for (fw_slice word; (word = fw_slice_next_word(&rest)).size > 0;) {
        bool is_address = may_start && word.size >= SHORTEST_ADDRESS && fw_slice_is_hex(word);
        if (is_address && fw_slice_trim(rest).size > 0)
            frame = fw_slice_between(word.data, fw_slice_end(text));
        may_start = frame.size == 0 || fw_slice_ends(word, ")") || fw_slice_starts(word, "N/A") ||
                    (may_start && fw_slice_is_hex(word));
    }
    return frame;
}

/* A tracepoint's text may hold a pointer of 16 digits, which needs no padding to look padded. */
static bool is_pointer_in_text(fw_slice text, fw_slice frame)
{
    fw_slice before = fw_slice_between(text.data, frame.data);
    if (fw_slice_trim(before).size == 0 || fw_slice_ends(before, "  ") || ends_in_path(frame))
        return false;
    fw_native_take_module(&frame);
    fw_slice_next_word(&frame);
    return fw_slice_find(fw_slice_next_word(&frame), "=") || fw_slice_trim(frame).size > 0;
}

fw_slice fw_perf_frame_among_columns(fw_slice text)
{
    text = fw_perf_without_later_columns(text);
    fw_slice frame = from_padded_address(text);
    bool has_padding = frame.size > 0 && frame.data - text.data > 1 && frame.data[-2] == ' ';
    if (!has_padding && ends_in_path(text)) {
        fw_slice squeezed = from_squeezed_address(frame.size > 0 ? frame : text);
        frame = squeezed.size > 0 ? squeezed : frame;
    }
    if (frame.size == 0)
        return fw_slice_trim(text);

    fw_slice symbol = frame;
    fw_slice_next_word(&symbol);
    bool is_data_source = fw_slice_starts(fw_slice_trim(symbol), "|");
    return is_data_source || is_pointer_in_text(text, frame) ? fw_slice_head(text, 0) : frame;
}

bool fw_perf_is_later_columns(fw_slice line)
{
    if (fw_slice_ends(line, ":"))
        return false;
    fw_slice others = fw_perf_without_later_columns(line);
    if (others.size == 0)
        return true;
    return others.size < line.size && line.data[0] != ' ' && find_branch_flags(line) &&
           from_padded_address(others).size == 0;
}

/* An instruction, "0000000000401000<TAB>add %eax, %edx"; the label above some; or a remark. */
static bool is_disassembly(fw_slice text)
{
    fw_slice rest = text;
    fw_slice word = fw_slice_next_word(&rest);
    if (fw_slice_starts(text, "\t")) /* disasm has no address, and "fadd" is none */
        return g_ascii_isalpha(text.data[1]) && word.size <= SHORTEST_ADDRESS;
    if (fw_slice_is_hex(word))
        return word.size == FW_PERF_ADDRESS_WIDTH && fw_slice_starts(rest, "\t") &&
               !ends_in_path(rest);
    return fw_slice_ends(text, ":") || fw_slice_find(text, ":\t") ||
           fw_slice_starts(text, "mismatch of LBR") || fw_slice_starts(text, "... not reaching");
}

/* The lines of bpf-output after its first: "0008: 42 50 46 ...", and the same as a string. */
static bool is_byte_dump(fw_slice line)
{
    fw_slice offset = fw_slice_next_word(&line);
    if (fw_slice_is(offset, "BPF"))
        return fw_slice_starts(line, " string:");
    return offset.size == strlen("0008:") && fw_slice_strip_suffix(&offset, ":") &&
           fw_slice_is_hex(offset) && fw_slice_next_word(&line).size == 2;
}

bool fw_perf_is_listing(fw_slice line)
{
    if (fw_slice_strip_prefix(&line, "|")) /* srccode */
        return fw_slice_is_digits(fw_slice_next_word(&line));
    if (line.size == 0 || !memchr(line.data, '\t', line.size))
        return fw_slice_starts(line, " ") && is_byte_dump(line);
    return fw_slice_find(line, "\tmetric:") ||
           (fw_slice_strip_prefix(&line, "\t") && line.size > 1 && is_disassembly(line));
}
