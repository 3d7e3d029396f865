/* The options of the command line: the command's own, then the library's. */
#pragma once

#include "command.h"

typedef struct cli_option {
    const char *name;
    const char *argument; /* NULL for a flag */
    const char *help;
    const char *group;
    char letter; /* or 0 */
    bool is_repeatable;
    const fw_option *library; /* NULL for the command's own, which have the rest */

    /* Of its field in `arguments`: a bool for a flag, paths if it is repeatable, or else text. */
    size_t offset;
    bool (*applies_to)(const cli_command *command); /* NULL for all */
    bool is_not_for_config;
} cli_option;

/* A GArray of cli_option: those of `command` or, for NULL, each name that any command takes. */
GArray *options_list(const cli_command *command);

/* These look in such a list, and return NULL if it has no such option. */
const cli_option *options_find(const GArray *options, const char *name);
const cli_option *options_find_letter(const GArray *options, char letter);

/* The name in the list that `word` was probably meant to be, or NULL. */
const char *options_nearest(const GArray *options, const char *word);

/* The only words that `command` takes for the option, as "a|b|c", or NULL. The caller frees it. */
char *option_choices(const cli_option *option, const cli_command *command);

/* "view" for "--view=chart" or "-view". The caller frees it. */
char *option_name_in(const char *word);
