/* `flamewright diff` and `flamewright check`. */
#include "command.h"

/* Each is made when the first output needs it. */
typedef struct difference {
    const fw_profile *profile;
    const fw_options *options;
    fw_scene **scene;
    fw_report **table;
} difference;

static bool is_picture(fw_output_format format)
{
    for (const output_format *drawn = draw_command.formats->list; drawn->name; drawn++)
        if (drawn->format == format)
            return true;
    return false;
}

static bool write_difference(const void *content, fw_output_format format, fw_write_fn *write,
                             void *closure, fw_error **error)
{
    const difference *d = content;
    if (is_picture(format)) {
        if (!*d->scene)
            *d->scene = fw_scene_new(d->profile, d->options, error);
        return *d->scene && fw_scene_write(*d->scene, format, write, closure, error);
    }
    if (!*d->table)
        *d->table = fw_report_new(d->profile, FW_REPORT_DIFF, d->options, error);
    return *d->table && fw_report_write(*d->table, format, write, closure, error);
}

static exit_status diff(G_GNUC_UNUSED const cli_command *self, const fw_profile *profile,
                        const fw_options *options, cli_outputs *outputs)
{
    if (!fw_profile_is_diff(profile, options))
        return complain(EXIT_USAGE, "there is nothing to compare with; `diff` takes BEFORE and "
                                    "AFTER, or one file that holds both");
    fw_scene *scene = NULL;
    fw_report *table = NULL;
    exit_status status =
        outputs_write(outputs, write_difference, &(difference){profile, options, &scene, &table});
    fw_scene_free(scene);
    fw_report_free(table);
    return status;
}

#define SIDES_USAGE                                                                                \
    "BEFORE and AFTER may differ in format, but not in unit. One two-column folded\n"              \
    "file or pprof diff will do for both. Each profile in a folder or an archive is\n"             \
    "a run, and so is each file after --before or --after."

static const output_formats diff_formats = {.list = {TABLE_FORMATS, PICTURE_FORMATS("diff")}};

const cli_command diff_command = {
    .name = "diff",
    .summary = "what changed, as a table or a picture",
    .operands = "BEFORE AFTER",
    .examples = "  flamewright diff old.folded new.folded\n"
                "  flamewright diff old.pb.gz new.pb.gz --normalize -o diff.svg -o diff.md\n",
    .about_operands = SIDES_USAGE,
    .common_options = "output format before after metric thread focus hide no-idle rename "
                      "normalize ignore view sandwich title preset top",
    .formats = &diff_formats,
    .compares = true,
    .run = diff,
};

static const output_formats check_formats = {
    .list = {TABLE_FORMATS, {"junit", FW_OUTPUT_JUNIT, .extensions = {".xml"}}},
};

const cli_command check_command = {
    .name = "check",
    .summary = "a verdict for CI: exits with 3 on a regression",
    .operands = "BEFORE AFTER",
    .examples = "  flamewright check main.folded branch.folded --max-increase 5%\n"
                "  flamewright check --before a1 a2 a3 --after b1 b2 b3\n"
                "  flamewright check old-runs new-runs\n"
                "  flamewright check app.cpuprofile --budget parse=5% --budget gc=200ms\n",
    .about_operands = SIDES_USAGE "\nWith budgets alone, give one profile.",
    .common_options = "output format before after config metric thread focus hide no-idle rename "
                      "normalize max-increase ignore budget fail-inconclusive top min-share",
    .formats = &check_formats,
    .compares = true,
    .run = print_report,
    .report = FW_REPORT_CHECK,
};
