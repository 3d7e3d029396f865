/*
 * Prints the commands and their options as JSON, from the tables that the command itself uses. The
 * build makes the man page and the completions from this. It is not installed.
 */
#include "options.h"

#include <jansson.h>

static json_t *describe_option(const cli_option *option, const cli_command *command)
{
    g_autofree char *choices = option_choices(option, command);
    return json_pack("{s:s, s:s#, s:s, s:s, s:s, s:s, s:b}", "name", option->name, "letter",
                     &option->letter, option->letter ? 1 : 0, "argument",
                     option->argument ? option->argument : "", "choices", choices ? choices : "",
                     "help", option->help, "group", option->group, "is_repeatable",
                     option->is_repeatable);
}

static json_t *describe_command(const cli_command *command)
{
    g_autoptr(GArray) options = options_list(command);
    json_t *list = json_array();
    for (unsigned i = 0; i < options->len; i++)
        json_array_append_new(list,
                              describe_option(&g_array_index(options, cli_option, i), command));
    return json_pack("{s:s, s:s, s:s, s:s, s:s, s:o}", "name", command->name, "summary",
                     command->summary, "operands", command_operands(command), "about_operands",
                     command->about_operands ? command->about_operands : "", "examples",
                     command->examples, "options", list);
}

int main(void)
{
    json_t *list = json_array();
    for (size_t i = 0; commands[i]; i++)
        json_array_append_new(list, describe_command(commands[i]));
    json_auto_t *all = json_pack("{s:s, s:o}", "version", fw_version(), "commands", list);
    return json_dumpf(all, stdout, JSON_INDENT(1)) == 0 && fflush(stdout) == 0 ? EXIT_DONE
                                                                               : EXIT_FAILED;
}
