/* The command line, parsed against the library's table of options. */
#pragma once

#include "command.h"

typedef struct arguments {
    const cli_command *command;
    bool names_command; /* it was not merely the default */
    fw_options *options;
    char **inputs; /* these two end in NULL */
    GPtrArray *outputs;
    char *format;
    bool sets_columns;
    bool quiet;
    gboolean help, version;
} arguments;

/* Fills `parsed`, which must be cleared whatever the result. */
exit_status arguments_parse(arguments *parsed, char **argv);
void arguments_clear(arguments *parsed);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(arguments, arguments_clear)
