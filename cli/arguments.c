#include "arguments.h"

#include <string.h>

/* A library option as it was given, held until the command is known. */
typedef struct setting {
    const fw_option *option;
    char *value;
} setting;

typedef struct parser {
    GArray *settings;
    char **words; /* what is not an option */
    char **outputs;
} parser;

static void parser_clear(parser *p)
{
    for (unsigned i = 0; i < p->settings->len; i++)
        g_free(g_array_index(p->settings, setting, i).value);
    g_array_unref(p->settings);
    g_strfreev(p->words);
    g_strfreev(p->outputs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(parser, parser_clear)

static gboolean note_setting(const char *flag, const char *value, gpointer data,
                             G_GNUC_UNUSED GError **error)
{
    setting given = {.value = g_strdup(value)};
    for (size_t i = 0; (given.option = fw_option_at(i)); i++)
        if (g_str_equal(fw_option_get_name(given.option), flag + strlen("--")))
            break;
    g_array_append_val(((parser *)data)->settings, given);
    return TRUE;
}

/* Values are taken as file names, since GLib would convert other text from the locale. */
static void add_library_options(GOptionGroup *group)
{
    const fw_option *option = NULL;
    for (size_t i = 0; (option = fw_option_at(i)); i++) {
        GOptionEntry entries[2] = {{
            .long_name = fw_option_get_name(option),
            .flags = fw_option_get_argument(option) ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
            .arg = G_OPTION_ARG_CALLBACK,
            .arg_data = G_GNUC_EXTENSION(gpointer) note_setting,
        }};
        g_option_group_add_entries(group, entries);
    }
}

static exit_status scan(parser *p, arguments *parsed, char **argv)
{
    const GOptionEntry own[] = {
        {"output", 'o', .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &p->outputs},
        {"format", 0, .arg = G_OPTION_ARG_FILENAME, .arg_data = &parsed->format},
        {"quiet", 'q', .arg_data = &parsed->quiet},
        {"help", 'h', .arg_data = &parsed->help},
        {"version", 0, .arg_data = &parsed->version},
        {G_OPTION_REMAINING, 0, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &p->words},
        {0},
    };
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, p, NULL);
    g_option_group_add_entries(group, own);
    add_library_options(group);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_main_group(context, group);

    g_auto(GStrv) copy = g_strdupv(argv);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &copy, &error))
        return complain(EXIT_USAGE, "%s; see `flamewright --help`", error->message);
    return EXIT_DONE;
}

static const cli_command *find_command(const char *word)
{
    for (const cli_command *const *each = commands; word && *each; each++)
        if (g_str_equal((*each)->name, word))
            return *each;
    return NULL;
}

/* Copies `words`, which may be NULL, or else `fallback` if that is not. */
static GPtrArray *list_of(char **words, const char *fallback)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    for (; words && *words; words++)
        g_ptr_array_add(list, g_strdup(*words));
    if (list->len == 0 && fallback)
        g_ptr_array_add(list, g_strdup(fallback));
    g_ptr_array_add(list, NULL);
    return list;
}

static exit_status apply(arguments *parsed, const setting *given)
{
    const char *name = fw_option_get_name(given->option);
    if (!fw_option_applies_to(given->option, parsed->command->name))
        return complain(EXIT_USAGE, "--%s means nothing to `%s`; see `flamewright %s --help`", name,
                        parsed->command->name, parsed->command->name);

    fw_error *error = NULL;
    parsed->sets_columns |= g_str_equal(name, "columns");
    return fw_options_set(parsed->options, name, given->value, &error) ? EXIT_DONE
                                                                       : complain_of(error);
}

exit_status arguments_parse(arguments *parsed, char **argv)
{
    g_auto(parser) p = {.settings = g_array_new(FALSE, FALSE, sizeof(setting))};
    *parsed = (arguments){.options = fw_options_new()};
    exit_status status = scan(&p, parsed, argv);

    const cli_command *named = find_command(p.words ? p.words[0] : NULL);
    parsed->command = named ? named : &draw_command;
    parsed->names_command = named != NULL;
    parsed->inputs = list_of(named ? p.words + 1 : p.words, "-");
    parsed->outputs = list_of(p.outputs, NULL);

    for (unsigned i = 0; status == EXIT_DONE && i < p.settings->len; i++)
        status = apply(parsed, &g_array_index(p.settings, setting, i));
    return status;
}

void arguments_clear(arguments *parsed)
{
    fw_options_free(parsed->options);
    g_ptr_array_unref(parsed->inputs);
    g_ptr_array_unref(parsed->outputs);
    g_free(parsed->format);
}
