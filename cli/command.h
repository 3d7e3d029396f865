/* The commands. Each turns the profile that was read into its outputs. */
#pragma once

#include "outputs.h"

struct arguments;

typedef struct cli_command {
    const char *name;
    const char *summary;
    const char *operands, *about_operands; /* NULL for any number of files, added together */
    const char *examples;                  /* lines, each ending in a newline */
    const char *common_options;            /* those for the short help, separated by spaces */
    const output_formats *formats;
    bool compares; /* it takes --before and --after, and is given their diff */
    /* In place of `formats` and `run`: it fills a folder, reads for itself and takes --baseline. */
    exit_status (*publish)(const struct arguments *given);
    exit_status (*run)(const struct cli_command *self, const fw_profile *profile,
                       const fw_options *options, cli_outputs *outputs);
    /* In place of `run`: it reads for itself. */
    exit_status (*read_and_run)(const struct arguments *given, cli_outputs *outputs);
    fw_report_type report; /* of a command that prints one */
    const char *view;      /* that its pictures have, whatever the options; or NULL */
} cli_command;

extern const cli_command draw_command;
extern const cli_command top_command;
extern const cli_command tree_command;
extern const cli_command source_command;
extern const cli_command summary_command;
extern const cli_command info_command;
extern const cli_command diff_command;
extern const cli_command check_command;
extern const cli_command trend_command;
extern const cli_command report_command;
extern const cli_command convert_command;

/* The `run` of a command that prints a report. */
exit_status print_report(const cli_command *self, const fw_profile *profile,
                         const fw_options *options, cli_outputs *outputs);

/* That of one whose outputs may be pictures too. */
exit_status print_or_draw(const cli_command *self, const fw_profile *profile,
                          const fw_options *options, cli_outputs *outputs);

#define COMMON_SELECTION "metric threads thread focus exclude root hide hide-kind no-idle"
#define ABOUT_FILES "No FILE, or -, is standard input. Several files are added together."

/* clang-format off */
#define TABLE_FORMATS                                        \
    {"text", FW_OUTPUT_TEXT, .extensions = {".txt"}},        \
    {"json", FW_OUTPUT_JSON, .extensions = {".json"}},       \
    {"csv", FW_OUTPUT_CSV, .extensions = {".csv"}},          \
    {"markdown", FW_OUTPUT_MARKDOWN, .extensions = {".md"}}

/* `stem` names the file that stands in for a terminal. */
#define PICTURE_FORMATS(stem)                                \
    {"svg", FW_OUTPUT_SVG, {".svg"}, stem ".svg"},           \
    {"html", FW_OUTPUT_HTML, {".html"}, stem ".html"},       \
    {"png", FW_OUTPUT_PNG, {".png"}, stem ".png"},           \
    {"pdf", FW_OUTPUT_PDF, {".pdf"}, stem ".pdf"}
/* clang-format on */

/* Ends in NULL. */
extern const cli_command *const commands[];

/* These return NULL if there is no such command, or none that `word` could be a slip for. */
const cli_command *command_find(const char *name);
const char *command_nearest(const char *word);

const char *command_operands(const cli_command *command);
