/* `flamewright diff` and `flamewright check`. */
#include "command.h"

static exit_status diff(const cli_command *self, const fw_profile *profile,
                        const fw_options *options, cli_outputs *outputs)
{
    if (!fw_profile_is_diff(profile, options))
        return complain(EXIT_USAGE, "there is nothing to compare with; `diff` takes BEFORE and "
                                    "AFTER, or one file that holds both");
    return print_or_draw(self, profile, options, outputs);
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
    .report = FW_REPORT_DIFF,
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
