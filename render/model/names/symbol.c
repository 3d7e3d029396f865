#include "model/names/symbol.h"

/* The size of a comparison, a shift or an arrow at `at`, as in "enable_if<(N)<(8)>"; else 0. */
static size_t infix_size(fw_slice text, size_t at)
{
    static const char *const forms[] = {
        "->", ")<<", ")<", ")>=", " << ", " <= ", " < ", " >= ",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        if (fw_slice_starts(fw_slice_from(text, at), forms[i]))
            return strlen(forms[i]);
    return 0;
}

/* Angle brackets inside parentheses do not count, as they may be an expression's. */
static size_t angle_group_size(fw_slice text)
{
    size_t depth = 0;
    size_t parentheses = 0;
    for (size_t at = 0; at < text.size;) {
        char c = text.data[at];
        parentheses += c == '(';
        parentheses -= c == ')' && parentheses > 0;
        size_t size = c == 'o'                           ? fw_symbol_operator_size(text, at)
                      : c == ')' || c == ' ' || c == '-' ? infix_size(text, at)
                                                         : 0;
        at += MAX(size, 1);
        if (parentheses == 0 && c == '<')
            depth++;
        else if (parentheses == 0 && c == '>' && --depth == 0)
            return at;
    }
    return 0;
}

/* Only brackets of the opening kind count: the JVM's "([B)V" leaves a "[" open for good. */
size_t fw_symbol_group_size(fw_slice text)
{
    if (text.data[0] == '<')
        return angle_group_size(text);
    const char *pair = strchr("()[]{}", text.data[0]);
    size_t depth = 0;
    for (size_t at = 0; at < text.size; at++) {
        if (text.data[at] == pair[0])
            depth++;
        else if (text.data[at] == pair[1] && --depth == 0)
            return at + 1;
    }
    return 0;
}

size_t fw_symbol_quote_size(fw_slice symbol, size_t offset)
{
    /* After a word, the backquote is DTrace's: "libc.so.1`read". */
    if (symbol.data[offset] != '`' || (offset > 0 && !strchr(": !", symbol.data[offset - 1])))
        return 0;
    size_t depth = 0;
    for (size_t at = offset; at < symbol.size; at++) {
        char c = symbol.data[at];
        if (c == '`' || (c == '\'' && symbol.data[at - 1] == ' '))
            depth++;
        else if (c == '\'' && --depth == 0)
            return at + 1 - offset;
    }
    return symbol.size - offset;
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
    while (start < end && (fw_symbol_is_word(*start) || (!lambda && *start == '$')))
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
    static const char *const stems[] = {"abi",    "cold", "constprop", "deferwrap",  "func",
                                        "gowrap", "isra", "llvm",      "localalias", "lto_priv",
                                        "part",   "dll",  "dylib",     "js",         "ko",
                                        "php",    "py",   "rb",        "so",         NULL};
    if (word.size > 0 && g_ascii_isdigit(word.data[0]))
        return true;
    while (word.size > 0 && g_ascii_isdigit(word.data[word.size - 1]))
        word.size--;
    return fw_slice_any(word, fw_slice_is, stems);
}
