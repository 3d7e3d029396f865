#include "command.h"

const cli_command *const commands[] = {
    &draw_command, &top_command,   &tree_command,  &source_command, &summary_command, &info_command,
    &diff_command, &check_command, &trend_command, &report_command, &convert_command, NULL};

const cli_command *command_find(const char *name)
{
    for (const cli_command *const *each = commands; *each; each++)
        if (g_str_equal((*each)->name, name))
            return *each;
    return NULL;
}

const char *command_nearest(const char *word)
{
    const char *names[G_N_ELEMENTS(commands)] = {NULL};
    for (size_t i = 0; commands[i]; i++)
        names[i] = commands[i]->name;
    return fw_nearest_name(word, names);
}

const char *command_operands(const cli_command *command)
{
    return command->operands ? command->operands : "[FILE...]";
}
