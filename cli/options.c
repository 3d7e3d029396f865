#include "options.h"

#include "arguments.h"

#include <string.h>

static bool fills_folder(const cli_command *command)
{
    return command->publish != NULL;
}

static bool writes_files(const cli_command *command)
{
    return !fills_folder(command);
}

static bool compares(const cli_command *command)
{
    return command->compares;
}

static bool judges(const cli_command *command)
{
    return command == &check_command || command == &report_command;
}

#define GENERAL(field) .group = "General", .offset = offsetof(arguments, field)
#define PATHS(field) GENERAL(field), .is_repeatable = true

static const cli_option own[] = {
    {"output", "FILE", "where to write; repeat it for several formats", PATHS(outputs),
     .letter = 'o', .applies_to = writes_files},
    {"output", "DIR", "the folder to write into, created if need be", PATHS(outputs), .letter = 'o',
     .applies_to = fills_folder},
    {"format", "NAME", "the output format, whatever the extension", GENERAL(format),
     .applies_to = writes_files},
    {"baseline", "FILE", "a file or folder to compare with; may be repeated", PATHS(baseline),
     .applies_to = fills_folder},
    {"history", "DIR", "earlier builds, for a trend that ends in this one", GENERAL(history),
     .applies_to = fills_folder},
    {"before", "FILE", "the earlier runs: the files or folders that follow", PATHS(before),
     .applies_to = compares},
    {"after", "FILE", "the later runs: the files or folders that follow", PATHS(after),
     .applies_to = compares},
    {"fail-inconclusive", NULL, "exit with 4 if noise could hide a regression",
     GENERAL(fails_inconclusive), .applies_to = judges},
    {"config", "FILE", "a JSON object of long options; flags win", PATHS(side_files),
     .is_not_for_config = true},
    {"quiet", NULL, "print no warnings", GENERAL(quiet), .letter = 'q'},
    {"help", NULL, "print the options that are used most", GENERAL(help), .letter = 'h',
     .is_not_for_config = true},
    {"help-all", NULL, "print every option", GENERAL(help_all), .is_not_for_config = true},
    {"version", NULL, "print the version", GENERAL(version), .is_not_for_config = true},
};

/* These are inferno-flamegraph's. */
static const struct {
    const char *name;
    char letter;
} library_letters[] = {{"colors", 'c'}, {"inverted", 'i'}, {"verbose", 'v'}};

static cli_option adopt(const fw_option *library)
{
    cli_option option = {
        .name = fw_option_get_name(library),
        .argument = fw_option_get_argument(library),
        .help = fw_option_get_help(library),
        .group = fw_option_get_group(library),
        .is_repeatable = fw_option_is_repeatable(library),
        .library = library,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(library_letters); i++)
        if (g_str_equal(option.name, library_letters[i].name))
            option.letter = library_letters[i].letter;
    return option;
}

GArray *options_list(const cli_command *command)
{
    GArray *options = g_array_new(FALSE, FALSE, sizeof(cli_option));
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        if ((!command || !own[i].applies_to || own[i].applies_to(command)) &&
            !options_find(options, own[i].name))
            g_array_append_val(options, own[i]);

    const fw_option *library = NULL;
    for (size_t i = 0; (library = fw_option_at(i)); i++)
        if (!command || fw_option_applies_to(library, command->name))
            g_array_append_vals(options, (cli_option[]){adopt(library)}, 1);
    return options;
}

const cli_option *options_find(const GArray *options, const char *name)
{
    for (unsigned i = 0; i < options->len; i++)
        if (g_str_equal(g_array_index(options, cli_option, i).name, name))
            return &g_array_index(options, cli_option, i);
    return NULL;
}

const cli_option *options_find_letter(const GArray *options, char letter)
{
    for (unsigned i = 0; i < options->len; i++)
        if (g_array_index(options, cli_option, i).letter == letter)
            return &g_array_index(options, cli_option, i);
    return NULL;
}

const char *options_nearest(const GArray *options, const char *word)
{
    g_autofree const char **names = g_new0(const char *, options->len + 1);
    for (unsigned i = 0; i < options->len; i++)
        names[i] = g_array_index(options, cli_option, i).name;
    return fw_nearest_name(word, names);
}

char *option_choices(const cli_option *option, const cli_command *command)
{
    if (option->library)
        return fw_option_list_choices(option->library);
    return g_str_equal(option->name, "format") ? output_formats_join(command->formats) : NULL;
}

char *option_name_in(const char *word)
{
    const char *name = word + (g_str_has_prefix(word, "--") ? 2 : 1);
    return g_strndup(name, strcspn(name, "="));
}
