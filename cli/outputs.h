/* Where a command's results go, and in which formats. */
#pragma once

#include "messages.h"

typedef struct output_format {
    const char *name; /* for --format */
    fw_output_format format;
    const char *extensions[4];       /* ends in NULL */
    const char *instead_of_terminal; /* a file for what a terminal cannot show; or NULL */
} output_format;

enum {
    MAX_OUTPUT_FORMATS = 8
};

typedef struct output_formats {
    output_format list[MAX_OUTPUT_FORMATS + 1]; /* the default first; ends in a NULL name */
} output_formats;

/* "svg|png|pdf". The caller frees it. */
char *output_formats_join(const output_formats *formats);

/* A list of fw_file, which it owns. */
GPtrArray *files_new(void);
exit_status files_save(const GPtrArray *files);

/* Complains if writing to `path` would destroy one of `inputs`, which ends in NULL. */
exit_status outputs_spare_inputs(const char *path, char *const *inputs);

typedef struct cli_outputs cli_outputs;

cli_outputs *outputs_new(void);
void outputs_free(cli_outputs *outputs);

/*
 * Settles the outputs before any input is read, so that a mistake costs nothing. `paths` and
 * `inputs` end in NULL, and `format` is --format's value or NULL.
 */
exit_status outputs_plan(cli_outputs *outputs, const output_formats *formats, char *const *paths,
                         const char *format, char *const *inputs);

bool outputs_have_format(const cli_outputs *outputs, fw_output_format format);

/* Whether the only output is standard output. */
bool outputs_are_stdout(const cli_outputs *outputs);

typedef bool output_fn(const void *content, fw_output_format format, fw_write_fn *write,
                       void *closure, fw_error **error);

/* Writes `content` to each output. No file changes unless all succeed. */
exit_status outputs_write(cli_outputs *outputs, output_fn *write, const void *content);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cli_outputs, outputs_free)
