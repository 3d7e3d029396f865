#include "model/names/symbol.h"

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

size_t fw_symbol_operator_size(fw_slice symbol, size_t offset)
{
    fw_slice rest = fw_slice_from(symbol, offset);
    if (!fw_slice_strip_prefix(&rest, "operator") ||
        (offset > 0 && is_word_character(symbol.data[offset - 1])))
        return 0;

    if (!fw_slice_strip_prefix(&rest, "()") && !fw_slice_strip_prefix(&rest, "[]"))
        while (rest.size > 0 && rest.data[0] && strchr("+-*/%^&|~!=<>,", rest.data[0]))
            rest = fw_slice_from(rest, 1);
    return symbol.size - offset - rest.size;
}

/* Only brackets of the opening kind count: the JVM's "([B)V" leaves a "[" open for good. */
size_t fw_symbol_group_size(fw_slice text)
{
    static const char pairs[] = "()<>[]{}";
    const char *pair = strchr(pairs, text.data[0]);
    size_t depth = 0;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        size_t operator_size = c == 'o' ? fw_symbol_operator_size(text, i) : 0;
        if (operator_size > 0)
            i += operator_size - 1;
        else if (c == '-' && fw_slice_starts(fw_slice_from(text, i), "->"))
            i++;
        else if (c == pair[0])
            depth++;
        else if (c == pair[1] && --depth == 0)
            return i + 1;
    }
    return 0;
}

bool fw_symbol_opens_arguments(fw_slice symbol, size_t offset)
{
    /* Go writes a method as http.(*Client).Do. */
    return offset > 0 && symbol.data[offset - 1] != '.' &&
           !fw_slice_starts(fw_slice_from(symbol, offset), FW_ANONYMOUS_NAMESPACE);
}

fw_slice fw_symbol_without_arguments(fw_slice symbol)
{
    size_t at = 0;
    while (at < symbol.size) {
        char c = symbol.data[at];
        if (c == '(' && fw_symbol_opens_arguments(symbol, at))
            return fw_slice_trim_end(fw_slice_head(symbol, at));

        if (c == '(' || c == '<' || c == '[' || c == '{') {
            size_t size = fw_symbol_group_size(fw_slice_from(symbol, at));
            at = size > 0 ? at + size : symbol.size;
        } else {
            size_t size = fw_symbol_operator_size(symbol, at);
            at += MAX(size, 1);
        }
    }
    return symbol;
}

fw_slice fw_symbol_without_hash(fw_slice symbol)
{
    enum {
        DIGITS = 16
    };
    if (symbol.size <= DIGITS + strlen("::h"))
        return symbol;
    fw_slice name = fw_slice_head(symbol, symbol.size - DIGITS);
    bool hashed = fw_slice_strip_suffix(&name, "::h") &&
                  fw_slice_is_hex(fw_slice_from(symbol, symbol.size - DIGITS));
    return hashed ? name : symbol;
}

fw_slice fw_symbol_without_offset(fw_slice symbol)
{
    fw_slice offset = fw_slice_after_last(symbol, '+');
    fw_slice digits = offset;
    if (offset.size < symbol.size && fw_slice_strip_prefix(&digits, "0x") &&
        fw_slice_is_hex(digits))
        symbol.size -= offset.size + 1;
    return symbol;
}

/* "/0x7f4a", "/1831932724" or "+0x7f4a.1831932724". No name in Java starts with a digit. */
static size_t numbers_size(fw_slice text, const char *separators)
{
    size_t at = 0;
    while (at + 1 < text.size && text.data[at] && strchr(separators, text.data[at]) &&
           g_ascii_isdigit(text.data[at + 1]))
        for (at++; at < text.size && g_ascii_isalnum(text.data[at]);)
            at++;
    return at;
}

fw_slice fw_symbol_run_numbers(fw_slice name)
{
    const char *lambda = fw_slice_find(name, "$$Lambda");
    const char *start = lambda ? lambda + strlen("$$Lambda") : fw_slice_find(name, "$");
    const char *end = fw_slice_end(name);
    if (!start)
        return fw_slice_between(end, end);
    while (start < end && (is_word_character(*start) || (!lambda && *start == '$')))
        start++;
    fw_slice rest = fw_slice_between(start, end);
    return fw_slice_head(rest, numbers_size(rest, lambda ? "$/+." : "/+."));
}

char *fw_symbol_without_run_numbers(const char *name)
{
    fw_slice numbers = fw_symbol_run_numbers(fw_slice_of(name));
    return g_strdup_printf("%.*s%s", (int)(numbers.data - name), name, fw_slice_end(numbers));
}

bool fw_symbol_is_suffix(fw_slice word)
{
    /* Compilers' clones, Go's closures, and the endings of files that stand in for a function. */
    static const char *const stems[] = {
        "abi",  "cold",       "constprop", "deferwrap", "func", "gowrap", "isra",
        "llvm", "localalias", "lto_priv",  "part",      "dll",  "dylib",  "js",
        "ko",   "php",        "py",        "rb",        "so",
    };
    if (word.size > 0 && g_ascii_isdigit(word.data[0]))
        return true;
    while (word.size > 0 && g_ascii_isdigit(word.data[word.size - 1]))
        word.size--;
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++)
        if (fw_slice_is(word, stems[i]))
            return true;
    return false;
}
