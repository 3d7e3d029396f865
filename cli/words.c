#include "words.h"

#include "classic.h"
#include "options.h"

#include <string.h>

static exit_status refuse(const GArray *options, const char *word)
{
    g_autofree char *flag = g_strndup(word, strcspn(word, "="));
    const char *nearest = options_nearest(options, flag + strspn(flag, "-"));
    if (nearest)
        return complain(EXIT_USAGE, "there is no option %s; did you mean --%s?", flag, nearest);
    return complain(EXIT_USAGE, "there is no option %s; see `flamewright --help`", flag);
}

/* How many of the words after `word` are its values; -1 if it is no option. */
static int count_values(const GArray *options, const char *word)
{
    if (g_str_has_prefix(word, "--")) {
        size_t end = strcspn(word, "=");
        g_autofree char *name = g_strndup(word + strlen("--"), end - strlen("--"));
        const cli_option *option = options_find(options, name);
        return option ? option->argument && !word[end] : -1;
    }
    /* Letters may share a dash, as in "-qo". */
    int count = 0;
    for (const char *letter = word + 1; *letter; letter++) {
        const cli_option *option = options_find_letter(options, *letter);
        if (!option)
            return -1;
        count += option->argument != NULL;
    }
    return count;
}

/* Leaves each option in a form that GLib knows, and passes over values and file names. */
static exit_status respell(char **argv, const GArray *options)
{
    int values = 0;
    for (char **word = *argv ? argv + 1 : argv; *word; word++) {
        if (values > 0) {
            values--;
        } else if (g_str_equal(*word, "--")) {
            break;
        } else if (**word == '-') {
            exit_status status = classic_respell(word, options);
            if (status != EXIT_DONE)
                return status;
            values = count_values(options, *word);
            if (values < 0)
                return refuse(options, *word);
        }
    }
    return EXIT_DONE;
}

typedef struct parser {
    const GArray *options;
    GArray *settings;
} parser;

static gboolean note_setting(const char *flag, const char *value, gpointer data,
                             G_GNUC_UNUSED GError **error)
{
    const parser *p = data;
    const cli_option *by_letter = options_find_letter(p->options, flag[1]);
    settings_add(p->settings, by_letter ? by_letter->name : flag + strlen("--"), value, NULL);
    return TRUE;
}

/* Values are taken as file names, since GLib would convert other text from the locale. */
static GOptionGroup *new_group(parser *p, char ***operands)
{
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, p, NULL);
    GOptionEntry entries[2] = {
        {G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = operands}};
    g_option_group_add_entries(group, entries);
    for (unsigned i = 0; i < p->options->len; i++) {
        const cli_option *option = &g_array_index(p->options, cli_option, i);
        entries[0] = (GOptionEntry){
            .long_name = option->name,
            .short_name = option->letter,
            .flags = option->argument ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
            .arg = G_OPTION_ARG_CALLBACK,
            .arg_data = G_GNUC_EXTENSION(gpointer) note_setting,
        };
        g_option_group_add_entries(group, entries);
    }
    return group;
}

exit_status words_sort(char **argv, GArray *settings, char ***operands)
{
    g_autoptr(GArray) options = options_list(NULL);
    g_auto(GStrv) words = g_strdupv(argv);
    exit_status status = respell(words, options);
    if (status != EXIT_DONE)
        return status;

    parser p = {options, settings};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_main_group(context, new_group(&p, operands));
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &words, &error))
        return complain(EXIT_USAGE, "%s; see `flamewright --help`", error->message);
    if (!*operands)
        *operands = g_new0(char *, 1);
    return EXIT_DONE;
}
