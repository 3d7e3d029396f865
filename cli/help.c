#include "help.h"

#include "settings.h"

#include <stdio.h>
#include <string.h>

enum {
    HELP_COLUMN = 24,
    HELP_WIDTH = 80,
};

static void print_entry(const char *term, const char *argument, const char *help)
{
    int used = printf("  %s%s%s", term, argument ? " " : "", argument ? argument : "");
    if (used + 2 > HELP_COLUMN) {
        putchar('\n');
        used = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - used, "", help);
}

/* Adds `flag` to a run of them whose last line is `used` wide, and returns the new width. */
static int print_in_run(const char *flag, int used)
{
    if (used + (int)(strlen("  ") + strlen(flag)) > HELP_WIDTH) {
        putchar('\n');
        used = 0;
    }
    return used + printf("  %s", flag);
}

/* Flags that come from other tools are only named, and last: those who use them know them. */
static void print_library_options(const cli_command *command)
{
    const char *group = "";
    const char *borrowed = fw_option_get_group(setting_option("colors"));
    int run = 0;
    const fw_option *option = NULL;
    for (size_t i = 0; (option = fw_option_at(i)); i++) {
        if (!fw_option_applies_to(option, command->name))
            continue;
        if (!g_str_equal(group, fw_option_get_group(option))) {
            group = fw_option_get_group(option);
            printf("\n%s:\n", group);
        }
        g_autofree char *flag = g_strconcat("--", fw_option_get_name(option), NULL);
        if (g_str_equal(group, borrowed) && !fw_option_get_argument(option))
            run = print_in_run(flag, run);
        else
            print_entry(flag, fw_option_get_argument(option), fw_option_get_help(option));
    }
    if (run > 0)
        puts("\n  -c, -i and -v are --colors, --inverted and --verbose. flamegraph.pl's own\n"
             "  flags may be shortened, as in --color=java.");
}

void print_help(const cli_command *command, bool is_general)
{
    printf("Usage: flamewright %s [OPTION...] %s\n\n%s\n", is_general ? "[COMMAND]" : command->name,
           command->operands ? command->operands : "[FILE...]", command->examples);
    puts(command->operands ? command->about_operands
                           : "No FILE, or -, is standard input. Several files are added together.");
    puts("A PATTERN is a regular expression. Options that take one may be repeated.");
    if (is_general) {
        puts("\nCommands, each with its own --help:");
        for (size_t i = 0; commands[i]; i++)
            print_entry(commands[i]->name, NULL, commands[i]->summary);
    }

    puts("\nGeneral:");
    if (command->publish) {
        print_entry("-o, --output", "DIR", "the folder to write into, created if need be");
        print_entry("--baseline", "FILE", "what to compare with; several are added together");
    } else {
        g_autofree char *formats = output_formats_join(command->formats);
        print_entry("-o, --output", "FILE", "where to write; repeat it for several formats");
        print_entry("--format", formats, "the output format, whatever the extension");
    }
    if (command->compares) {
        print_entry("--before", "FILE", "a run of the earlier side; repeat it for several");
        print_entry("--after", "FILE", "the same for the later side");
    }
    print_entry("--config", "FILE", "a JSON object of long options; flags win");
    print_entry("-q, --quiet", NULL, "print no warnings");
    print_entry("--version", NULL, "print the version");
    print_library_options(command);
}
