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

/* Each is made when the first output needs it. */
typedef struct either {
    const fw_profile *profile;
    fw_report_type type;
    const fw_options *options;
    fw_scene **scene;
    fw_report **table;
} either;

static bool is_picture(fw_output_format format)
{
    for (const output_format *drawn = draw_command.formats->list; drawn->name; drawn++)
        if (drawn->format == format)
            return true;
    return false;
}

static bool write_either(const void *content, fw_output_format format, fw_write_fn *write,
                         void *closure, fw_error **error)
{
    const either *d = content;
    if (is_picture(format)) {
        if (!*d->scene)
            *d->scene = fw_scene_new(d->profile, d->options, error);
        return *d->scene && fw_scene_write(*d->scene, format, write, closure, error);
    }
    if (!*d->table)
        *d->table = fw_report_new(d->profile, d->type, d->options, error);
    return *d->table && fw_report_write(*d->table, format, write, closure, error);
}

exit_status print_or_draw(const cli_command *self, const fw_profile *profile,
                          const fw_options *options, cli_outputs *outputs)
{
    fw_scene *scene = NULL;
    fw_report *table = NULL;
    exit_status status = outputs_write(outputs, write_either,
                                       &(either){profile, self->report, options, &scene, &table});
    fw_scene_free(scene);
    fw_report_free(table);
    return status;
}

static const output_formats formats = {.list = {TABLE_FORMATS}};

const cli_command top_command = {
    .name = "top",
    .summary = "functions by cost",
    .examples = "  flamewright top app.folded\n"
                "  perf script | flamewright top --sort total --format json\n",
    .common_options = "output format " COMMON_SELECTION " lines top sort kind all-metrics",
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

static const output_formats source_formats = {.list = {TABLE_FORMATS, PICTURE_FORMATS("source")}};

const cli_command source_command = {
    .name = "source",
    .summary = "the hottest functions, line by line",
    .examples = "  flamewright source app.jfr --source src\n"
                "  flamewright source cpu.pb.gz --top 2 -o hot.png\n",
    .common_options = "output format function source link top metric thread focus hide no-idle",
    .formats = &source_formats,
    .run = print_or_draw,
    .report = FW_REPORT_SOURCE,
    .view = "source",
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
