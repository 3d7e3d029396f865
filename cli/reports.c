/* The commands that print a report. */
#include "command.h"

static bool write_report(const void *report, fw_output_format format, fw_write_fn *write,
                         void *closure, fw_error **error)
{
    return fw_report_write(report, format, write, closure, error);
}

exit_status print_report(const cli_command *self, const fw_profile *profile,
                         const fw_options *options, cli_outputs *outputs)
{
    fw_error *error = NULL;
    fw_report *report = fw_report_new(profile, self->report, options, &error);
    if (!report)
        return complain_of(error);
    exit_status status = outputs_write(outputs, write_report, report);
    if (status == EXIT_DONE)
        status = status_of_verdict(fw_report_get_verdict(report));
    fw_report_free(report);
    return status;
}

static const output_formats formats = {.list = {TABLE_FORMATS}};

const cli_command top_command = {
    .name = "top",
    .summary = "functions by cost",
    .examples = "  flamewright top app.folded\n"
                "  perf script | flamewright top --sort total --format json\n",
    .common_options = "output format " COMMON_SELECTION " top sort kind all-metrics",
    .formats = &formats,
    .run = print_report,
    .report = FW_REPORT_TOP,
};

const cli_command tree_command = {
    .name = "tree",
    .summary = "the call tree as text",
    .examples = "  flamewright tree app.cpuprofile --min-share 1%\n"
                "  flamewright tree pprof.1234.0 --calls --hide-kind builtin\n",
    .common_options =
        "output format " COMMON_SELECTION " fold-recursion max-depth min-share calls no-join",
    .formats = &formats,
    .run = print_report,
    .report = FW_REPORT_TREE,
};

const cli_command summary_command = {
    .name = "summary",
    .summary = "selected, idle and running; buckets; top leaves",
    .examples = "  flamewright summary wall.collapsed --thread main\n"
                "  flamewright summary wall.collapsed --bucket 'gc=G1|CollectedHeap'\n",
    .common_options = "output format " COMMON_SELECTION " idle top bucket",
    .formats = &formats,
    .run = print_report,
    .report = FW_REPORT_SUMMARY,
};

const cli_command info_command = {
    .name = "info",
    .summary = "format, metrics, threads and kinds",
    .examples = "  flamewright info profile.json\n",
    .common_options = "output format input-format encoding threads",
    .formats = &formats,
    .run = print_report,
    .report = FW_REPORT_INFO,
};
