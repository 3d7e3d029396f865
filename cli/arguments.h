/* What the command line and its config files ask for. */
#pragma once

#include "command.h"

typedef struct arguments {
    const cli_command *command;
    bool names_command; /* it was not merely the default */
    fw_options *options;
    char **inputs; /* these six are paths, and end in NULL */
    char **outputs;
    char **before, **after; /* runs */
    char **baseline;
    char **side_files; /* read for settings: --config and --nameattr */
    char *format, *history;
    unsigned jobs;
    bool adds_sides; /* the files of a side are one run together */
    bool sets_columns;
    bool quiet, strict, fails_inconclusive;
    bool help, help_all, version;
} arguments;

void arguments_clear(arguments *parsed);

/* These put a copy into a list that ends in NULL. */
void paths_add(char ***paths, const char *path);
void paths_insert(char ***paths, unsigned index, const char *path);

/* Every file that will be read. The caller frees the list. */
char **arguments_all_inputs(const arguments *parsed);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(arguments, arguments_clear)
