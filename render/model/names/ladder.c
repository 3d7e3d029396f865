#include "model/names/ladder.h"

#include "model/names/plain_name.h"
#include "model/names/symbol.h"

/* A part of a name, between separators. */
typedef struct component {
    size_t separator; /* where the one before it starts */
    size_t start;
} component;

/* The last components of a name: room for an owner, a function and their suffixes. */
typedef struct components {
    fw_slice name;
    component last[12];
    size_t count;
} components;

/* The size of the separator at the start, or 0. The odd ones are perf's and the JVM's. */
static size_t separator_size(fw_slice text)
{
    switch (text.data[0]) {
    case ':':
    case ';':
        if (fw_slice_starts(fw_slice_from(text, 1), "::"))
            return strlen(":::");
        return fw_slice_starts(text, "::") || fw_slice_starts(fw_slice_from(text, 1), ".") ? 2 : 0;
    case '-':
        return fw_slice_starts(text, "->") ? 2 : 0;
    case '.':
    case '/':
    case '\\':
    case '`':
        return 1;
    default:
        return 0;
    }
}

static void add_component(components *parts, size_t separator, size_t start)
{
    if (parts->count == G_N_ELEMENTS(parts->last))
        memmove(parts->last, parts->last + 1, --parts->count * sizeof(component));
    parts->last[parts->count++] = (component){separator, start};
}

/* The size of an operator's name or of a quote at `at`, or 0. */
static size_t special_name_size(fw_slice name, size_t at)
{
    size_t size = fw_symbol_operator_name_size(name, at);
    return size > 0 || at == name.size ? size : fw_symbol_quote_size(name, at);
}

/* Separators inside brackets do not count, nor do those of "operator->" or "operator a::B". */
static components split(fw_slice name)
{
    components parts = {name, .count = 1};
    for (size_t at = special_name_size(name, 0); at < name.size;) {
        char c = name.data[at];
        size_t size = 0;
        if (c == '(' || c == '{' || c == '[' || c == '<') {
            size = fw_symbol_group_size(fw_slice_from(name, at));
            at = size > 0 ? at + size : name.size;
        } else if ((size = separator_size(fw_slice_from(name, at))) > 0 && at + size < name.size) {
            add_component(&parts, at, at + size);
            at += size + special_name_size(name, at + size);
        } else {
            at++;
        }
    }
    return parts;
}

static fw_slice text_of(const components *parts, size_t i)
{
    size_t end = i + 1 < parts->count ? parts->last[i + 1].separator : parts->name.size;
    return fw_slice_from(fw_slice_head(parts->name, end), parts->last[i].start);
}

/* As GCC, clang and MSVC spell a lambda's class, and as MSVC numbers the block that it is in. */
static bool is_unnamed_scope(fw_slice word)
{
    static const char *const starts[] = {
        "{", "$_", "'lambda", "<lambda", "(lambda ", "(anonymous class", NULL};
    if (fw_slice_any(word, fw_slice_starts, starts))
        return true;
    return fw_slice_strip_prefix(&word, "`") && fw_slice_strip_suffix(&word, "'") &&
           fw_slice_is_digits(word);
}

/* ".isra", ".10", "::{{closure}}", a lambda's "::operator()", or Firefox's "/<". */
static bool is_suffix(const components *parts, size_t i)
{
    fw_slice word = text_of(parts, i);
    component at = parts->last[i];
    if (at.start == at.separator + 1 && parts->name.data[at.separator] == '.')
        return fw_symbol_is_suffix(word) || fw_slice_starts(word, "{") || fw_slice_is(word, "<");
    return is_unnamed_scope(word) || fw_slice_is(word, "<") ||
           (fw_slice_is(word, "operator()") && is_unnamed_scope(text_of(parts, i - 1)));
}

/* The last component, from `i` backwards, that is no suffix. */
static size_t skip_suffixes(const components *parts, size_t i)
{
    while (i > 0 && parts->last[i].separator > 0 && is_suffix(parts, i))
        i--;
    return i;
}

static void add_rung(GPtrArray *rungs, fw_slice text)
{
    const char *last = g_ptr_array_index(rungs, rungs->len - 1);
    if (text.size > 0 && text.size < strlen(last))
        g_ptr_array_add(rungs, g_strndup(text.data, text.size));
}

static void add_components(GPtrArray *rungs, fw_slice plain)
{
    const char *version = memchr(plain.data, '@', plain.size); /* "@plt", "@GLIBC_2.2.5" */
    components parts =
        split(version && version > plain.data ? fw_slice_between(plain.data, version) : plain);
    size_t function = skip_suffixes(&parts, parts.count - 1);
    size_t start = parts.last[function].start;

    /* A folder or a library is a path, not an owner. */
    if (function > 0 && !strchr("/\\`", plain.data[start - 1]))
        add_rung(rungs,
                 fw_slice_from(plain, parts.last[skip_suffixes(&parts, function - 1)].start));
    add_rung(rungs, fw_slice_from(plain, start));
    add_rung(rungs, text_of(&parts, function));
}

/* "bundle agent default:main" is about "default:main". Text in brackets stays whole. */
static void add_subject(GPtrArray *rungs, fw_slice prose)
{
    fw_slice word = fw_slice_last_word(&prose);
    fw_slice name = fw_slice_after_last(word, ':');
    if (name.size > 0 && name.size < word.size && g_ascii_isalpha(word.data[0]) &&
        !strchr(")]}>", word.data[word.size - 1])) {
        add_rung(rungs, word);
        add_rung(rungs, name);
    }
}

char **fw_ladder(const char *name)
{
    GPtrArray *rungs = g_ptr_array_sized_new(8);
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
