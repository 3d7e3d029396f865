#include "parser.h"

#include "config.h"
#include "options.h"
#include "side_words.h"

static bool is_on(const setting *given)
{
    return !given->value || g_ascii_strcasecmp(given->value, "false") != 0;
}

static exit_status apply_own(arguments *parsed, const cli_option *option, const setting *given)
{
    void *field = G_STRUCT_MEMBER_P(parsed, option->offset);
    if (!option->argument) {
        if (given->value && is_on(given) && g_ascii_strcasecmp(given->value, "true") != 0)
            return complain(EXIT_USAGE, "%s%s--%s takes true or false, not '%s'",
                            given->origin ? given->origin : "", given->origin ? ": " : "",
                            given->name, given->value);
        *(bool *)field = is_on(given);
    } else if (option->is_repeatable) {
        paths_add(field, given->value);
    } else {
        g_free(*(char **)field);
        *(char **)field = g_strdup(given->value);
    }
    return EXIT_DONE;
}

/* A few of the library's options matter to the command as well. */
static exit_status apply_to_library(arguments *parsed, const setting *given)
{
    parsed->sets_columns |= g_str_equal(given->name, "columns");
    if (g_str_equal(given->name, "strict"))
        parsed->strict = is_on(given);
    if (g_str_equal(given->name, "jobs"))
        parsed->jobs = (unsigned)g_ascii_strtoull(given->value, NULL, 10);
    if (g_str_equal(given->name, "nameattr"))
        paths_add(&parsed->side_files, given->value);

    fw_error *error = NULL;
    if (fw_options_set(parsed->options, given->name, given->value, &error))
        return EXIT_DONE;
    if (!given->origin)
        return complain_of(error);
    exit_status status =
        complain(status_of(error), "%s: %s", given->origin, fw_error_get_message(error));
    fw_error_free(error);
    return status;
}

static exit_status apply(arguments *parsed, const GArray *options, const setting *given)
{
    const cli_option *option = options_find(options, given->name);
    const char *command = parsed->command->name;
    if (option)
        return option->library ? apply_to_library(parsed, given) : apply_own(parsed, option, given);
    if (given->origin) /* one config may serve several commands */
        return EXIT_DONE;
    return complain(EXIT_USAGE, "--%s means nothing to `%s`; see `flamewright %s --help`",
                    given->name, command, command);
}

/* A flag replaces all that a config says under its name. */
static exit_status apply_all(arguments *parsed, const GArray *flags)
{
    g_autoptr(GArray) configured = settings_new();
    exit_status status = EXIT_DONE;
    for (unsigned i = 0; status == EXIT_DONE && i < flags->len; i++)
        if (g_str_equal(g_array_index(flags, setting, i).name, "config"))
            status = config_read(g_array_index(flags, setting, i).value, configured);

    g_autoptr(GArray) options = options_list(parsed->command);
    for (unsigned i = 0; status == EXIT_DONE && i < configured->len; i++)
        if (!settings_have(flags, g_array_index(configured, setting, i).name))
            status = apply(parsed, options, &g_array_index(configured, setting, i));
    for (unsigned i = 0; status == EXIT_DONE && i < flags->len; i++)
        status = apply(parsed, options, &g_array_index(flags, setting, i));
    return status;
}

/* The first operand, if it may name a command; or NULL. */
static const char *first_word(const sorted_words *words)
{
    const operand *first = words->operands->len > 0 ? words_operand(words, 0) : NULL;
    return first && !first->follows_dashes ? first->text : NULL;
}

static void drop_first_word(sorted_words *words)
{
    g_array_remove_index(words->operands, 0);
}

/* A first word that is no command is a file, unless there is no such file and it is nearly one. */
static exit_status take_command(arguments *parsed, sorted_words *words)
{
    parsed->help = g_strcmp0(first_word(words), "help") == 0;
    if (parsed->help)
        drop_first_word(words);
    const char *word = first_word(words);
    if (!word)
        return EXIT_DONE;

    const cli_command *named = command_find(word);
    if (named) {
        parsed->command = named;
        parsed->names_command = true;
        drop_first_word(words);
        return EXIT_DONE;
    }
    if (!parsed->help && g_file_test(word, G_FILE_TEST_EXISTS))
        return EXIT_DONE;
    const char *nearest = command_nearest(word);
    if (nearest)
        return complain(EXIT_USAGE, "there is no command or file '%s'; did you mean `%s`?", word,
                        nearest);
    if (parsed->help)
        return complain(EXIT_USAGE, "there is no command '%s'; see `flamewright --help`", word);
    return EXIT_DONE;
}

exit_status arguments_parse(arguments *parsed, char **argv)
{
    *parsed = (arguments){
        .command = &draw_command,
        .options = fw_options_new(),
        .inputs = g_new0(char *, 1),
        .outputs = g_new0(char *, 1),
        .before = g_new0(char *, 1),
        .after = g_new0(char *, 1),
        .baseline = g_new0(char *, 1),
        .side_files = g_new0(char *, 1),
    };
    g_auto(sorted_words) words;
    exit_status status = words_sort(&words, argv);
    if (status == EXIT_DONE)
        status = take_command(parsed, &words);
    if (status == EXIT_DONE)
        status = apply_all(parsed, words.settings);
    if (status == EXIT_DONE)
        status = side_words_place(parsed, &words);

    bool has_sides = (*parsed->before || *parsed->baseline) && *parsed->after;
    if (!*parsed->inputs && !has_sides)
        paths_add(&parsed->inputs, "-");
    return status;
}
