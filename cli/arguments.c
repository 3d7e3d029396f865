#include "arguments.h"

#include "classic.h"
#include "config.h"

#include <string.h>

/* What the command line says, held until the command is known. */
typedef struct parser {
    GArray *settings;
    char **words; /* what is not an option */
    char **configs;
} parser;

static void parser_clear(parser *p)
{
    g_array_unref(p->settings);
    g_strfreev(p->words);
    g_strfreev(p->configs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(parser, parser_clear)

/* The last three are inferno-flamegraph's. */
static const struct {
    char letter;
    const char *name;
} letters[] = {
    {'o', "output"}, {'q', "quiet"}, {'c', "colors"}, {'i', "inverted"}, {'v', "verbose"},
};

static gboolean note_setting(const char *flag, const char *value, gpointer data,
                             G_GNUC_UNUSED GError **error)
{
    const char *name = flag + strlen("--");
    for (size_t i = 0; i < G_N_ELEMENTS(letters); i++)
        if (flag[1] == letters[i].letter)
            name = letters[i].name;
    settings_add(((parser *)data)->settings, name, value, NULL);
    return TRUE;
}

/* Values are taken as file names, since GLib would convert other text from the locale. */
static void add_setting(GArray *entries, const char *name, bool takes_value)
{
    GOptionEntry entry = {
        .long_name = name,
        .flags = takes_value ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
        .arg = G_OPTION_ARG_CALLBACK,
        .arg_data = G_GNUC_EXTENSION(gpointer) note_setting,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(letters); i++)
        if (g_str_equal(name, letters[i].name))
            entry.short_name = letters[i].letter;
    g_array_append_val(entries, entry);
}

/* GOptionEntry, ending in an empty one. */
static GArray *list_entries(parser *p, arguments *parsed)
{
    const GOptionEntry others[] = {
        {"config", 0, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &p->configs},
        {"help", 'h', .arg_data = &parsed->help},
        {"version", 0, .arg_data = &parsed->version},
        {G_OPTION_REMAINING, 0, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &p->words},
    };
    GArray *entries = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(entries, others, G_N_ELEMENTS(others));
    add_setting(entries, "output", true);
    add_setting(entries, "format", true);
    add_setting(entries, "quiet", false);
    add_setting(entries, "before", true);
    add_setting(entries, "after", true);
    add_setting(entries, "baseline", true);
    const fw_option *option = NULL;
    for (size_t i = 0; (option = fw_option_at(i)); i++)
        add_setting(entries, fw_option_get_name(option), fw_option_get_argument(option) != NULL);
    return entries;
}

static exit_status scan(parser *p, arguments *parsed, char **argv)
{
    g_autoptr(GArray) list = list_entries(p, parsed);
    const GOptionEntry *entries = &g_array_index(list, GOptionEntry, 0);
    g_auto(GStrv) copy = g_strdupv(argv);
    exit_status status = classic_respell(copy, entries);
    if (status != EXIT_DONE)
        return status;

    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, p, NULL);
    g_option_group_add_entries(group, entries);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_main_group(context, group);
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

void paths_add(char ***paths, const char *path)
{
    unsigned count = g_strv_length(*paths);
    *paths = g_renew(char *, *paths, count + 2);
    (*paths)[count] = g_strdup(path);
    (*paths)[count + 1] = NULL;
}

static bool takes_own(const cli_command *command, const char *name)
{
    if (g_str_equal(name, "format"))
        return !command->publish;
    if (g_str_equal(name, "baseline"))
        return command->publish != NULL;
    return command->compares || !setting_names_side(name);
}

static void apply_own(arguments *parsed, const setting *given)
{
    if (g_str_equal(given->name, "output")) {
        paths_add(&parsed->outputs, given->value);
    } else if (g_str_equal(given->name, "baseline")) {
        paths_add(&parsed->baseline, given->value);
    } else if (setting_names_side(given->name)) {
        paths_add(g_str_equal(given->name, "after") ? &parsed->after : &parsed->before,
                  given->value);
    } else if (g_str_equal(given->name, "format")) {
        g_free(parsed->format);
        parsed->format = g_strdup(given->value);
    } else {
        parsed->quiet = g_strcmp0(given->value, "false") != 0;
    }
}

static exit_status apply(arguments *parsed, const setting *given)
{
    const fw_option *option = setting_option(given->name);
    const char *command = parsed->command->name;
    bool applies =
        option ? fw_option_applies_to(option, command) : takes_own(parsed->command, given->name);
    /* One config may serve several commands. */
    if (!applies)
        return given->origin
                   ? EXIT_DONE
                   : complain(EXIT_USAGE, "--%s means nothing to `%s`; see `flamewright %s --help`",
                              given->name, command, command);

    if (!option) {
        apply_own(parsed, given);
        return EXIT_DONE;
    }
    fw_error *error = NULL;
    parsed->sets_columns |= g_str_equal(given->name, "columns");
    if (g_str_equal(given->name, "strict"))
        parsed->strict = g_strcmp0(given->value, "false") != 0;
    if (g_str_equal(given->name, "nameattr") && given->value)
        paths_add(&parsed->side_files, given->value);
    if (fw_options_set(parsed->options, given->name, given->value, &error))
        return EXIT_DONE;
    if (!given->origin)
        return complain_of(error);
    complain(EXIT_USAGE, "%s: %s", given->origin, fw_error_get_message(error));
    fw_error_free(error);
    return EXIT_USAGE;
}

/* A flag replaces all that a config says under its name. */
static exit_status apply_all(arguments *parsed, const parser *p)
{
    g_autoptr(GArray) configured = settings_new();
    exit_status status = EXIT_DONE;
    for (char **path = p->configs; status == EXIT_DONE && path && *path; path++) {
        paths_add(&parsed->side_files, *path);
        status = config_read(*path, configured);
    }

    for (unsigned i = 0; status == EXIT_DONE && i < configured->len; i++)
        if (!settings_have(p->settings, g_array_index(configured, setting, i).name))
            status = apply(parsed, &g_array_index(configured, setting, i));
    for (unsigned i = 0; status == EXIT_DONE && i < p->settings->len; i++)
        status = apply(parsed, &g_array_index(p->settings, setting, i));
    return status;
}

exit_status arguments_parse(arguments *parsed, char **argv)
{
    g_auto(parser) p = {.settings = settings_new()};
    *parsed = (arguments){
        .options = fw_options_new(),
        .outputs = g_new0(char *, 1),
        .before = g_new0(char *, 1),
        .after = g_new0(char *, 1),
        .baseline = g_new0(char *, 1),
        .side_files = g_new0(char *, 1),
    };
    exit_status status = scan(&p, parsed, argv);
    if (status != EXIT_DONE)
        return status;

    const cli_command *named = find_command(p.words ? p.words[0] : NULL);
    char **files = named ? p.words + 1 : p.words;
    parsed->command = named ? named : &draw_command;
    parsed->names_command = named != NULL;
    status = apply_all(parsed, &p);
    bool has_sides = (*parsed->before || *parsed->baseline) && *parsed->after;
    parsed->inputs = g_strdupv(files && *files ? files : (char *[]){has_sides ? NULL : "-", NULL});
    return status;
}

char **arguments_all_inputs(const arguments *parsed)
{
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)parsed->inputs);
    g_strv_builder_addv(all, (const char **)parsed->before);
    g_strv_builder_addv(all, (const char **)parsed->after);
    g_strv_builder_addv(all, (const char **)parsed->baseline);
    g_strv_builder_addv(all, (const char **)parsed->side_files);
    return g_strv_builder_end(all);
}

void arguments_clear(arguments *parsed)
{
    fw_options_free(parsed->options);
    g_strfreev(parsed->inputs);
    g_strfreev(parsed->outputs);
    g_strfreev(parsed->before);
    g_strfreev(parsed->after);
    g_strfreev(parsed->baseline);
    g_strfreev(parsed->side_files);
    g_free(parsed->format);
}
