#include "model/names/plain_name.h"

#include "model/names/symbol.h"

#define MSVC_ANONYMOUS_SCOPE "`anonymous namespace'::"

typedef struct scan {
    fw_slice name;
    size_t at;
    GString *plain;
    size_t last_space; /* in `plain`, just past the last space that may end a return type */
    bool is_template;
} scan;

static fw_slice rest_of(const scan *s)
{
    return fw_slice_from(s->name, s->at);
}

static fw_slice written(const scan *s)
{
    return fw_slice_of_buffer(s->plain);
}

static void copy(scan *s, size_t size)
{
    g_string_append_len(s->plain, s->name.data + s->at, (gssize)size);
    s->at += size;
}

/* Rust's "<Type<T> as Trait>" and "<impl Trait for Type<T>>" both stand for "Type". */
static void append_self_type(GString *plain, fw_slice inside)
{
    const char *implementor = fw_slice_find(inside, " for ");
    if (fw_slice_strip_prefix(&inside, "impl ") && implementor)
        inside = fw_slice_between(implementor + strlen(" for "), fw_slice_end(inside));
    while (fw_slice_strip_prefix(&inside, "<"))
        continue;

    const char *trait = fw_slice_find(inside, " as ");
    const char *parameters = fw_slice_find(inside, "<");
    const char *end = trait ? trait : fw_slice_end(inside);
    g_string_append_len(plain, inside.data,
                        (parameters && parameters < end ? parameters : end) - inside.data);
}

static void scan_angle_group(scan *s, fw_slice group)
{
    fw_slice inside = {group.data + 1, group.size - 2};
    bool qualifies = fw_slice_starts(fw_slice_from(rest_of(s), group.size), "::");
    bool after_scope = fw_slice_ends(written(s), "::");
    bool is_first = s->plain->len == 0 || fw_slice_ends(written(s), "`"); /* after a module */
    bool is_a_name = is_first || fw_slice_ends(written(s), ".") || fw_slice_ends(inside, "init") ||
                     fw_slice_starts(inside, "lambda");

    if (qualifies && (is_first || (after_scope && fw_slice_starts(inside, "impl "))))
        append_self_type(s->plain, inside);
    else if (is_a_name) /* <module>, Foo.<init> */
        g_string_append_len(s->plain, group.data, (gssize)group.size);
    else if (after_scope) /* drop_in_place::<T> */
        g_string_truncate(s->plain, s->plain->len - strlen("::"));
    else
        s->is_template = true;
    s->at += group.size;
}

static void scan_group(scan *s, fw_slice group)
{
    bool follows_word = s->at > 0 && g_ascii_isalnum(s->name.data[s->at - 1]);
    fw_slice after = fw_slice_from(rest_of(s), group.size);

    if (group.data[0] == '<') {
        scan_angle_group(s, group);
    } else if (fw_slice_is(group, FW_ANONYMOUS_NAMESPACE) && fw_slice_starts(after, "::")) {
        s->at += group.size + strlen("::");
    } else if (fw_slice_starts(group, "[abi:") ||
               (group.data[0] == '[' && follows_word && group.size > strlen("[]"))) {
        s->at += group.size; /* Store[go.shape.int], name[abi:cxx11] */
    } else {
        /* Go's receiver, as in .(*Store[int]), is entered for the brackets that it may hold. */
        copy(s, group.data[0] == '(' && fw_slice_ends(written(s), ".") ? 1 : group.size);
    }
}

/* An operator's blanks end no return type, but a conversion's type loses its template arguments. */
static void scan_operator(scan *s, size_t size)
{
    size_t end = s->at + size;
    copy(s, fw_symbol_operator_size(s->name, s->at));
    while (s->at < end) {
        if (s->name.data[s->at] == '<') {
            size_t arguments = fw_symbol_group_size(rest_of(s));
            s->at += MAX(arguments, 1);
        } else {
            copy(s, 1);
        }
    }
    s->at += fw_slice_starts(rest_of(s), " <"); /* "operator<< <char>" */
}

static void scan_next(scan *s)
{
    char c = s->name.data[s->at];
    size_t size = fw_symbol_operator_name_size(s->name, s->at);
    if (size > 0) {
        scan_operator(s, size);
    } else if (fw_slice_starts(rest_of(s), MSVC_ANONYMOUS_SCOPE)) {
        s->at += strlen(MSVC_ANONYMOUS_SCOPE);
    } else if ((size = fw_symbol_quote_size(s->name, s->at)) > 0) {
        copy(s, size);
    } else if (strchr("(<[{", c)) {
        size = fw_symbol_group_size(rest_of(s));
        if (size > 0)
            scan_group(s, fw_slice_head(rest_of(s), size));
        else
            copy(s, rest_of(s).size);
    } else {
        /* Up to the next character that may matter; the name ends in a NUL, if not just there. */
        copy(s,
             c == ' ' ? 1 : MIN(1 + strcspn(s->name.data + s->at + 1, "o(<[{ `"), rest_of(s).size));
        if (c == ' ')
            s->last_space = s->plain->len;
    }
}

/* "fib /app/work.js:1:13", as Node names a function. */
static fw_slice without_location(fw_slice name)
{
    if (name.size == 0 || !g_ascii_isdigit(name.data[name.size - 1]))
        return name;
    fw_slice before = name;
    fw_slice word = fw_slice_last_word(&before);
    fw_slice line = fw_slice_after_last(word, ':');
    before = fw_slice_trim_end(before);
    return before.size > 0 && line.size < word.size && fw_slice_is_digits(line) ? before : name;
}

char *fw_plain_name(const char *name)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    fw_slice text = without_location(fw_symbol_without_hash(fw_slice_of(name)));
    g_autofree char *signature = g_strndup(text.data, text.size);
    g_autofree char *bare = fw_symbol_name(signature);
    scan s = {.name = fw_slice_of(bare), .plain = plain};
    while (s.at < s.name.size)
        scan_next(&s);

    fw_slice result = written(&s);
    fw_slice last_word = fw_slice_from(result, MIN(s.last_space, result.size));
    if (last_word.size > 0 && (s.is_template || fw_slice_find(last_word, "::")))
        result = last_word;
    result = fw_slice_trim(result);
    return result.size > 0 ? g_strndup(result.data, result.size) : g_strdup(name);
}
