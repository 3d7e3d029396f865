#include "classic.h"

#include "options.h"

#include <string.h>

/* This list is closed, so that no new option can make a script's prefix ambiguous. */
static const char *const flags[] = {
    "bgcolors", "colors",   "countname", "cp",     "encoding", "factor", "flamechart",
    "fontsize", "fonttype", "fontwidth", "hash",   "height",   "help",   "inverted",
    "minwidth", "nameattr", "nametype",  "negate", "notes",    "random", "reverse",
    "subtitle", "title",    "total",     "width",
};

exit_status classic_respell(char **word, const GArray *options)
{
    bool is_long = g_str_has_prefix(*word, "--");
    g_autofree char *name = option_name_in(*word);
    size_t size = strlen(name);
    const cli_option *exact = is_long     ? options_find(options, name)
                              : size == 1 ? options_find_letter(options, *name)
                                          : NULL;

    g_autoptr(GString) found = g_string_new(NULL);
    unsigned count = 0;
    for (size_t i = 0; !exact && size > 0 && i < G_N_ELEMENTS(flags); i++)
        if (g_ascii_strncasecmp(flags[i], name, size) == 0)
            g_string_append_printf(found, "%s--%s", count++ > 0 ? ", " : "", flags[i]);
    if (count > 1)
        return complain(EXIT_USAGE, "%s%s is ambiguous; write one of %s", is_long ? "--" : "-",
                        name, found->str);
    if (exact)
        g_string_printf(found, "--%s", exact->name);

    if (found->len > 0) {
        g_string_append(found, *word + strcspn(*word, "="));
        g_free(*word);
        *word = g_strdup(found->str);
    }
    return EXIT_DONE;
}
