#include "classic.h"

#include <string.h>

/* This list is closed, so that no new option can make a script's prefix ambiguous. */
static const char *const flags[] = {
    "bgcolors", "colors",   "countname", "cp",     "encoding", "factor", "flamechart",
    "fontsize", "fonttype", "fontwidth", "hash",   "height",   "help",   "inverted",
    "minwidth", "nameattr", "nametype",  "negate", "notes",    "random", "reverse",
    "subtitle", "title",    "total",     "width",
};

static const GOptionEntry *find_long(const GOptionEntry *entries, const char *name)
{
    for (; entries->long_name; entries++)
        if (g_str_equal(entries->long_name, name))
            return entries;
    return NULL;
}

static const GOptionEntry *find_short(const GOptionEntry *entries, char letter)
{
    for (; entries->long_name; entries++)
        if (entries->short_name == letter)
            return entries;
    return NULL;
}

static bool takes_value(const GOptionEntry *entry)
{
    return entry && entry->arg != G_OPTION_ARG_NONE && !(entry->flags & G_OPTION_FLAG_NO_ARG);
}

/* How many of the words after `word` are its values. Letters may share a dash, as in "-qo". */
static unsigned count_values(const GOptionEntry *entries, const char *word)
{
    if (g_str_has_prefix(word, "--"))
        return takes_value(find_long(entries, word + strlen("--")));
    unsigned count = 0;
    for (const char *letter = word + 1; *letter; letter++)
        count += takes_value(find_short(entries, *letter));
    return count;
}

/* A word that matches nothing is left for the parser to take or refuse. */
static exit_status respell(char **word, const GOptionEntry *entries)
{
    bool is_long = g_str_has_prefix(*word, "--");
    const char *start = *word + (is_long ? 2 : 1);
    size_t size = strcspn(start, "=");
    g_autofree char *name = g_strndup(start, size);
    const GOptionEntry *exact = is_long     ? find_long(entries, name)
                                : size == 1 ? find_short(entries, *name)
                                            : NULL;

    g_autoptr(GString) found = g_string_new(NULL);
    unsigned count = 0;
    for (size_t i = 0; !exact && size > 0 && i < G_N_ELEMENTS(flags); i++)
        if (g_ascii_strncasecmp(flags[i], name, size) == 0)
            g_string_append_printf(found, "%s--%s", count++ > 0 ? ", " : "", flags[i]);
    if (count > 1)
        return complain(EXIT_USAGE, "%s%s is ambiguous; write one of %s", is_long ? "--" : "-",
                        name, found->str);
    if (exact && size > 0)
        g_string_printf(found, "--%s", exact->long_name);

    if (found->len > 0) {
        g_string_append(found, start + size);
        g_free(*word);
        *word = g_strdup(found->str);
    }
    return EXIT_DONE;
}

exit_status classic_respell(char **argv, const GOptionEntry *entries)
{
    unsigned values = 0;
    for (char **word = *argv ? argv + 1 : argv; *word; word++) {
        if (values > 0) {
            values--;
        } else if (g_str_equal(*word, "--")) {
            break;
        } else if (**word == '-') {
            exit_status status = respell(word, entries);
            if (status != EXIT_DONE)
                return status;
            values = count_values(entries, *word);
        }
    }
    return EXIT_DONE;
}
