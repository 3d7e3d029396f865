/* A function's name, within the signature that a demangler or a debugger prints around it. */
#include "model/names/symbol.h"

bool fw_symbol_opens_arguments(fw_slice symbol, size_t offset)
{
    /* Go's "http.(*Client).Do", clang's "'lambda'(int)", and the operand of a type's keyword. */
    static const char *const before[] = {
        ".", "::", "`", "decltype", "decltype ", "typeof ", "__vector", "_BitInt",
    };
    static const char *const unnamed[] = {"(anonymous ", "(unnamed ", "(lambda at "};
    fw_slice head = fw_slice_head(symbol, offset);
    for (size_t i = 0; i < G_N_ELEMENTS(before); i++)
        if (fw_slice_ends(head, before[i]))
            return false;
    for (size_t i = 0; i < G_N_ELEMENTS(unnamed); i++)
        if (fw_slice_starts(fw_slice_from(symbol, offset), unnamed[i]))
            return false;

    bool follows_quote = fw_slice_strip_suffix(&head, "'");
    while (head.size > 0 && g_ascii_isdigit(head.data[head.size - 1]))
        head.size--;
    return offset > 0 && !(follows_quote && fw_slice_ends(head, "'lambda"));
}

size_t fw_symbol_declarator_size(fw_slice symbol, size_t offset)
{
    if (offset == 0 || !strchr(" *&", symbol.data[offset - 1]))
        return 0;
    fw_slice rest = fw_slice_from(symbol, offset);
    fw_slice group = fw_slice_head(rest, fw_symbol_group_size(rest));
    fw_slice after = fw_slice_from(rest, group.size);
    bool is_pointer =
        fw_slice_starts(group, "(*") || fw_slice_starts(group, "(&") || fw_slice_find(group, "::*");
    bool has_target = fw_slice_starts(after, "(") || fw_slice_starts(after, " [");
    return is_pointer && has_target ? group.size : 0;
}

/*
 * Where the name goes on after the argument list at `offset`; 0 if it ends there. It goes on with
 * what is local to a function: "run(int) const::Parser", or Swift's "closure #1 (Int) -> () in f".
 */
static size_t resumption(fw_slice symbol, size_t offset)
{
    static const char *const qualifiers[] = {" const", " volatile", " restrict",
                                             " &&",    " &",        " noexcept"};
    fw_slice rest = fw_slice_from(symbol, offset);
    fw_slice before = fw_slice_head(symbol, offset);
    size_t size = rest.size > 0 ? fw_symbol_group_size(rest) : 0;
    if (size == 0)
        return 0;
    rest = fw_slice_from(rest, size);

    /* After any other blank come gdb's values or Python's path, which may hold any text. */
    if (fw_slice_ends(before, " ")) {
        bool is_closure = fw_slice_starts(fw_slice_last_word(&before), "#");
        const char *parent = is_closure ? fw_slice_find(rest, " in ") : NULL;
        return parent ? (size_t)(parent - symbol.data) : 0;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(qualifiers); i++)
        fw_slice_strip_prefix(&rest, qualifiers[i]);
    bool goes_on = fw_slice_starts(rest, "::") || fw_slice_starts(rest, " in ");
    return goes_on ? symbol.size - rest.size : 0;
}

/* The size of what cannot be parted at `offset`: an operator, a quote, a group or a character. */
static size_t token_size(fw_slice symbol, size_t offset)
{
    fw_slice rest = fw_slice_from(symbol, offset);
    char c = rest.data[0];
    if (c == '(' || c == '<' || c == '[' || c == '{') {
        size_t size = fw_symbol_group_size(rest);
        return size > 0 ? size : rest.size;
    }
    size_t size = c == 'o'   ? fw_symbol_operator_name_size(symbol, offset)
                  : c == '`' ? fw_symbol_quote_size(symbol, offset)
                             : 0;
    return MAX(size, 1);
}

/* Offsets in a signature. */
typedef struct outline {
    size_t name;        /* its last word, before which there may be a return type */
    size_t arguments;   /* the list that ends the name, or the end of the signature */
    bool has_arguments; /* that one or an enclosing function's */
} outline;

static outline outline_of(fw_slice symbol)
{
    enum {
        MOST_DECLARATORS = 8 /* a bound keeps a hostile name from taking quadratic time */
    };
    outline found = {0};
    size_t declarators = 0;
    bool is_between_words = false;
    size_t at = 0;
    while (at < symbol.size) {
        char c = symbol.data[at];
        if (c == '(' && fw_symbol_opens_arguments(symbol, at)) {
            if (declarators < MOST_DECLARATORS && fw_symbol_declarator_size(symbol, at) > 0) {
                declarators++; /* the name is inside: "void (*signal(int))(int)" */
                at++;
                continue;
            }
            found.has_arguments = true;
            size_t next = resumption(symbol, at);
            if (next == 0)
                break;
            at = next;
        } else if (c == ' ' || ((c == '*' || c == '&') && (is_between_words || declarators > 0))) {
            is_between_words = true;
            at++;
        } else {
            if (is_between_words && c != '<' && c != '[')
                found.name = at;
            is_between_words = false;
            at += token_size(symbol, at);
        }
    }
    found.arguments = at;
    return found;
}

fw_slice fw_symbol_without_arguments(fw_slice symbol)
{
    if (symbol.size == 0 || !memchr(symbol.data, '(', symbol.size))
        return symbol;
    return fw_slice_trim_end(fw_slice_head(symbol, outline_of(symbol).arguments));
}

static bool is_listed(fw_slice word, const char *const *list)
{
    while (*list && !fw_slice_is(word, *list))
        list++;
    return *list != NULL;
}

/* Words before a name may describe it instead: "non-virtual thunk to", "closure #1 in". */
static bool is_return_type(fw_slice words, const char *name)
{
    static const char *const describing[] = {"for",         "to",     "in", "of",
                                             "specialized", "merged", NULL};
    static const char *const keywords[] = {
        "auto", "bool", "char",  "const",    "double",  "float", "int",
        "long", "void", "short", "unsigned", "__cdecl", NULL,
    };
    /* A dot is Java's, Swift's or .NET's, where the words are left to the profiler. */
    if (name[strcspn(name, ".<{(")] == '.')
        return false;
    words = fw_slice_trim_end(words);
    if (words.size == 0 || strchr("*&>)", words.data[words.size - 1]))
        return true;
    fw_slice last = fw_slice_last_word(&words);
    return !is_listed(last, describing) &&
           (is_listed(last, keywords) || strchr(name, '<') || strstr(name, "::"));
}

/* Appends the text from `at` on, less the argument lists of enclosing functions. */
static void append_name(GString *name, fw_slice symbol, size_t at, size_t end)
{
    while (at < end) {
        size_t next = symbol.data[at] == '(' && fw_symbol_opens_arguments(symbol, at)
                          ? resumption(symbol, at)
                          : 0;
        if (next > 0) {
            g_string_truncate(name, fw_slice_trim_end(fw_slice_of_buffer(name)).size);
            at = next;
        } else {
            size_t size = MIN(token_size(symbol, at), end - at);
            g_string_append_len(name, symbol.data + at, (gssize)size);
            at += size;
        }
    }
}

char *fw_symbol_name(const char *signature)
{
    fw_slice symbol = fw_slice_of(signature);
    outline found = strchr(signature, '(') ? outline_of(symbol) : (outline){0};
    if (!found.has_arguments)
        return g_strdup(signature);

    GString *name = g_string_new(NULL);
    append_name(name, symbol, found.name, found.arguments);
    if (!is_return_type(fw_slice_head(symbol, found.name), name->str))
        append_name(g_string_truncate(name, 0), symbol, 0, found.arguments);
    return g_strchomp(g_string_free(name, FALSE));
}
