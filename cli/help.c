#include "help.h"

#include "options.h"

#include <stdio.h>

enum {
    HELP_COLUMN = 24
};

static void print_entry(const char *term, const char *help)
{
    int used = printf("  %s", term);
    if (used + 2 > HELP_COLUMN) {
        putchar('\n');
        used = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - used, "", help);
}

static void print_option(const cli_option *option, const cli_command *command)
{
    /* The library's choices are in the placeholder, unless they are too many for a line. */
    g_autofree char *choices = option->library ? NULL : option_choices(option, command);
    g_autoptr(GString) term = g_string_new(NULL);
    if (option->letter)
        g_string_append_printf(term, "-%c, ", option->letter);
    g_string_append_printf(term, "--%s", option->name);
    if (option->argument)
        g_string_append_printf(term, " %s", choices ? choices : option->argument);
    print_entry(term->str, option->help);
}

/* Returns how many were left out. */
static unsigned print_options(const cli_command *command, bool shows_all)
{
    g_autoptr(GArray) options = options_list(command);
    g_auto(GStrv) common = g_strsplit(command->common_options, " ", -1);
    const char *group = "";
    unsigned left_out = 0;
    for (unsigned i = 0; i < options->len; i++) {
        const cli_option *option = &g_array_index(options, cli_option, i);
        if (!shows_all && !g_strv_contains((const char *const *)common, option->name)) {
            left_out++;
            continue;
        }
        if (!g_str_equal(group, option->group)) {
            group = option->group;
            printf("\n%s:\n", group);
        }
        print_option(option, command);
    }
    return left_out;
}

void print_help(const arguments *given)
{
    const cli_command *command = given->command;
    printf("Usage: flamewright %s [OPTION...] %s\n\n%s\n%s\n",
           given->names_command ? command->name : "[COMMAND]", command_operands(command),
           command->examples, command->about_operands ? command->about_operands : ABOUT_FILES);
    if (!given->names_command) {
        puts("\nCommands, each with its own --help:");
        for (size_t i = 0; commands[i]; i++)
            print_entry(commands[i]->name, commands[i]->summary);
    }

    unsigned left_out = print_options(command, given->help_all);
    puts("\nA PATTERN is a regular expression. Options that take one may be repeated.");
    if (left_out > 0)
        printf("--help-all lists %u more options, and so does `man flamewright`.\n", left_out);
    else if (command == &draw_command)
        puts("flamegraph.pl's own flags may be shortened, as in --color=java.");
}
