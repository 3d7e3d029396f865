/* The commands that print a report. */
#include "command.h"

static bool write_report(const void *report, fw_output_format format, fw_write_fn *write,
                         void *closure, fw_error **error)
{
    return fw_report_write(report, format, write, closure, error);
}

static exit_status print_report(const cli_command *self, const fw_profile *profile,
                                const fw_options *options, cli_outputs *outputs)
{
    fw_error *error = NULL;
    fw_report *report = fw_report_new(profile, self->report, options, &error);
    if (!report)
        return complain_of(error);
    exit_status status = outputs_write(outputs, write_report, report);
    fw_report_free(report);
    return status;
}

static const output_formats formats = {
    .list = {{"text", FW_OUTPUT_TEXT, ".txt"}, {"json", FW_OUTPUT_JSON, ".json"}},
};

const cli_command top_command = {
    .name = "top",
    .summary = "functions by cost",
    .examples = "  flamewright top app.folded\n"
                "  perf script | flamewright top --sort total --format json\n",
    .formats = &formats,
    .run = print_report,
    .report = FW_REPORT_TOP,
};
