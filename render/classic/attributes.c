#include "classic/attributes.h"

#include "base/printable.h"
#include "classic/safety.h"
#include "classic/side_file.h"

typedef enum key {
    TITLE,
    HREF,
    ID,
    CLASS,
    TARGET,
    G_EXTRA,
    A_EXTRA,
    KEY_COUNT,
} key;

static const char *const keys[KEY_COUNT] = {"title",  "href",    "id",     "class",
                                            "target", "g_extra", "a_extra"};

typedef struct parser {
    fw_pool *pool;
    fw_faults *faults;
    GRegex *attribute;
} parser;

static const char *keep(parser *p, const char *text)
{
    char *printable = fw_printable(text);
    fw_pool_take(p->pool, printable);
    return printable;
}

/* `list` holds names and values in turn. The first value for a name stands. */
static void add_attribute(parser *p, GPtrArray *list, const char *name, const char *value)
{
    const char *objection = fw_attribute_objection(name, value);
    for (unsigned i = 0; !objection && i < list->len; i += 2)
        if (g_ascii_strcasecmp(g_ptr_array_index(list, i), name) == 0)
            objection = "the frame has that attribute already";
    if (objection) {
        fw_faults_add(p->faults, fw_slice_of(name), objection);
        return;
    }
    g_ptr_array_add(list, (gpointer)keep(p, name));
    g_ptr_array_add(list, (gpointer)keep(p, value));
}

static void add_extra(parser *p, GPtrArray *list, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(p->attribute, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *whole = g_match_info_fetch(match, 0);
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *value = g_match_info_fetch(match, 2);
        if (name && *name)
            add_attribute(p, list, name, value);
        else
            fw_faults_add(p->faults, fw_slice_of(whole), "an attribute is written name=\"value\"");
    }
}

/* `values` are per key, and NULL where the line gives none. */
static const char *const *make_attributes(parser *p, char *const *values, bool is_link)
{
    GPtrArray *list = g_ptr_array_new();
    for (key k = ID; k <= (is_link ? TARGET : CLASS); k++)
        if (values[k])
            add_attribute(p, list, keys[k], values[k]);
    for (key k = G_EXTRA; k <= (is_link ? A_EXTRA : G_EXTRA); k++)
        if (values[k])
            add_extra(p, list, values[k]);

    bool has_target = false;
    for (unsigned i = 0; i < list->len; i += 2)
        has_target |= g_ascii_strcasecmp(g_ptr_array_index(list, i), "target") == 0;
    if (is_link && !has_target)
        add_attribute(p, list, "target", "_top");

    g_ptr_array_add(list, NULL);
    gpointer *attributes = g_ptr_array_free(list, FALSE);
    fw_pool_take(p->pool, attributes);
    return (const char *const *)attributes;
}

static fw_extras *make_extras(parser *p, char *const *values)
{
    const char *objection = values[HREF] ? fw_link_objection(values[HREF]) : NULL;
    if (objection)
        fw_faults_add(p->faults, fw_slice_of(values[HREF]), objection);

    fw_extras *extras = g_new(fw_extras, 1);
    fw_pool_take(p->pool, extras);
    extras->tooltip = values[TITLE] ? keep(p, values[TITLE]) : NULL;
    extras->link = values[HREF] && !objection ? keep(p, values[HREF]) : NULL;
    extras->attributes = make_attributes(p, values, extras->link != NULL);
    return extras;
}

/* inferno lets a value stand in quotes. An empty one is as none. */
static char *unquote(char *value)
{
    char *closing = *value == '"' ? strchr(value + 1, '"') : NULL;
    if (closing && !closing[1]) {
        *closing = '\0';
        value++;
    }
    return *value ? value : NULL;
}

/* Points one of `values` into `field`. */
static void read_field(parser *p, char *field, char **values)
{
    char *equals = strchr(field, '=');
    for (key k = 0; equals && k < KEY_COUNT; k++) {
        if (fw_slice_is(fw_slice_trim(fw_slice_between(field, equals)), keys[k])) {
            values[k] = unquote(equals + 1);
            return;
        }
    }
    if (*field)
        fw_faults_add(p->faults, fw_slice_of(field),
                      "the keys are title, href, target, id, class, g_extra and a_extra");
}

GHashTable *fw_attributes_parse(const char *path, const char *text,
                                const fw_select_settings *settings, fw_pool *pool, fw_error **error)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(fw_faults) faults = {.path = path};
    /* A name and its value, in either kind of quotes or in none; or else any stray word. */
    g_autoptr(GRegex) attribute = g_regex_new(
        "([^ =]++) *= *(?|\"([^\"]*)\"|'([^']*)'|([^ \"']+))|[^ ]+", G_REGEX_RAW, 0, NULL);
    parser p = {pool, &faults, attribute};

    for (fw_slice rest = fw_slice_of(text), line; fw_slice_next_line(&rest, &line);) {
        faults.line++;
        g_autofree char *copy = g_strndup(line.data, line.size);
        g_auto(GStrv) fields = g_strsplit(copy, "\t", -1);
        if (fields[0] && !fields[1])
            fw_faults_add(&faults, line, "a line is a name, a tab, and pairs such as title=text");
        if (!fields[0] || !fields[1])
            continue;

        char *values[KEY_COUNT] = {NULL};
        for (char **field = fields + 1; *field; field++)
            read_field(&p, *field, values);
        g_hash_table_replace(by_key, fw_classic_key(fw_slice_of(fields[0]), settings),
                             make_extras(&p, values));
    }
    return fw_faults_warn(&faults, &settings->messages, error) ? g_steal_pointer(&by_key) : NULL;
}
