#include "model/ladder.h"

#include "model/plain_name.h"
#include "model/symbol.h"

/* The size of the separator that `text` ends in, or 0. perf and the JVM give us the odd ones. */
static size_t separator_size(fw_slice text)
{
    static const char *const separators[] = {":::", ";::", "::", ":.", ";.",
                                             "->",  ".",   "/",  "\\", "`"};
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++)
        if (fw_slice_ends(text, separators[i]))
            return strlen(separators[i]);
    return 0;
}

/*
 * Where the last component of `text` starts. Separators inside brackets do not count, nor does the
 * arrow of "operator->".
 */
static size_t last_component(fw_slice text)
{
    size_t start = 0;
    for (size_t at = 0; at < text.size;) {
        char c = text.data[at];
        if (at == start && fw_symbol_operator_size(text, at) > strlen("operator")) {
            at += fw_symbol_operator_size(text, at);
        } else if (c == '(' || c == '{' || c == '[' || c == '<') {
            size_t group = fw_symbol_group_size(fw_slice_from(text, at));
            at = group > 0 ? at + group : text.size;
        } else if (++at < text.size && !g_ascii_isalnum(c) && c != '_' &&
                   separator_size(fw_slice_head(text, at)) > 0) {
            start = at;
        }
    }
    return start;
}

/* What comes before the component at `start`, less the separator. */
static fw_slice before_component(fw_slice text, size_t start)
{
    fw_slice before = fw_slice_head(text, start);
    before.size -= separator_size(before);
    return before;
}

/* Without "@plt", ".isra.10", "::{{closure}}" and a lambda's "::operator()". */
static fw_slice without_suffixes(fw_slice name)
{
    const char *version = fw_slice_find(name, "@");
    if (version && version > name.data)
        name = fw_slice_between(name.data, version);

    enum {
        MAX_SUFFIXES = 8 /* each costs a pass over the name */
    };
    for (int i = 0; i < MAX_SUFFIXES; i++) {
        size_t start = last_component(name);
        fw_slice before = before_component(name, start);
        fw_slice word = fw_slice_from(name, start);
        bool is_suffix = fw_slice_starts(word, "{") ||
                         (fw_slice_is(word, "operator()") && fw_slice_ends(before, "}")) ||
                         (start == before.size + 1 && name.data[before.size] == '.' &&
                          fw_symbol_is_suffix(word));
        if (before.size == 0 || !is_suffix)
            break;
        name = before;
    }
    return name;
}

static void add_rung(GPtrArray *rungs, fw_slice text)
{
    const char *last = g_ptr_array_index(rungs, rungs->len - 1);
    if (text.size > 0 && text.size < strlen(last))
        g_ptr_array_add(rungs, g_strndup(text.data, text.size));
}

static void add_components(GPtrArray *rungs, fw_slice plain)
{
    fw_slice stem = without_suffixes(plain);
    size_t function = last_component(stem);
    fw_slice owner = before_component(stem, function);

    /* A folder or a library is a path, not an owner. */
    if (function > 0 && !strchr("/\\`", stem.data[function - 1]))
        add_rung(rungs, fw_slice_from(plain, last_component(without_suffixes(owner))));
    add_rung(rungs, fw_slice_from(plain, function));
    add_rung(rungs, fw_slice_from(stem, function));
}

/* "bundle agent default:main" is about "default:main". */
static void add_subject(GPtrArray *rungs, fw_slice prose)
{
    fw_slice word = fw_slice_last_word(&prose);
    fw_slice name = fw_slice_after_last(word, ':');
    if (name.size > 0 && name.size < word.size && g_ascii_isalpha(word.data[0]) &&
        !fw_slice_ends(word, "]")) {
        add_rung(rungs, word);
        add_rung(rungs, name);
    }
}

char **fw_ladder(const char *name)
{
    GPtrArray *rungs = g_ptr_array_new();
    g_ptr_array_add(rungs, g_strdup(name));
    g_autofree char *plain = fw_plain_name(name);
    add_rung(rungs, fw_slice_of(plain));

    /* Words with spaces between them are prose, in which a dot or a slash separates nothing. */
    if (!strchr(plain, ' ') || strstr(plain, "::"))
        add_components(rungs, fw_slice_of(plain));
    else
        add_subject(rungs, fw_slice_of(plain));
    g_ptr_array_add(rungs, NULL);
    return (char **)g_ptr_array_free(rungs, FALSE);
}
