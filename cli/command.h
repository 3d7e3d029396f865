/* The commands. Each turns the profile that was read into its outputs. */
#pragma once

#include "outputs.h"

typedef struct cli_command {
    const char *name;
    const char *summary;
    const char *examples; /* lines, each ending in a newline */
    const output_formats *formats;
    exit_status (*run)(const struct cli_command *self, const fw_profile *profile,
                       const fw_options *options, cli_outputs *outputs);
    fw_report_type report; /* of a command that prints one */
} cli_command;

extern const cli_command draw_command;
extern const cli_command top_command;
extern const cli_command tree_command;
extern const cli_command summary_command;
extern const cli_command info_command;
extern const cli_command convert_command;

/* Ends in NULL. */
extern const cli_command *const commands[];
