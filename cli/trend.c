/* `flamewright trend`: steps and drift over many builds. */
#include "builds.h"
#include "input_folders.h"

static bool write_trend(const void *trend, fw_output_format format, fw_write_fn *write,
                        void *closure, fw_error **error)
{
    return fw_trend_write(trend, format, write, closure, error);
}

static exit_status find_and_write(const fw_history *history, const arguments *given,
                                  cli_outputs *outputs)
{
    fw_error *error = NULL;
    fw_trend *trend = fw_trend_new(history, given->options, &error);
    exit_status status = trend ? outputs_write(outputs, write_trend, trend) : complain_of(error);
    fw_trend_free(trend);
    return status;
}

static exit_status run(const arguments *given, cli_outputs *outputs)
{
    bool is_alone = !given->inputs[1];
    if (is_alone && !input_folder_is_at(*given->inputs))
        return complain(EXIT_USAGE, "`trend` takes several builds, or one folder that holds them");
    exit_status status = EXIT_DONE;
    g_auto(GStrv) paths =
        is_alone ? builds_in_folder(*given->inputs, given, &status) : g_strdupv(given->inputs);
    if (!paths)
        return status;
    fw_history *history = fw_history_new(given->options);
    status = builds_read(history, paths, given);
    if (status == EXIT_DONE)
        status = find_and_write(history, given, outputs);
    fw_history_free(history);
    return status;
}

static const output_formats formats = {.list = {TABLE_FORMATS, PICTURE_FORMATS("trend")}};

const cli_command trend_command = {
    .name = "trend",
    .summary = "steps and slow drift over many builds",
    .operands = "BUILD...",
    .examples = "  flamewright trend history\n"
                "  flamewright trend history/* --max-increase 5% -o trend.html\n",
    .about_operands =
        "Each BUILD is a profile or a folder of runs, the earliest first. One folder\n"
        "alone stands for the builds in it, in order of name.",
    .common_options = "output format metric thread focus hide no-idle rename max-increase ignore "
                      "min-share title preset",
    .formats = &formats,
    .read_and_run = run,
};
