/* `flamewright draw`: a picture. */
#include "command.h"

static bool write_scene(const void *scene, fw_output_format format, fw_write_fn *write,
                        void *closure, fw_error **error)
{
    return fw_scene_write(scene, format, write, closure, error);
}

static exit_status draw(G_GNUC_UNUSED const cli_command *self, const fw_profile *profile,
                        const fw_options *options, cli_outputs *outputs)
{
    fw_error *error = NULL;
    fw_scene *scene = fw_scene_new(profile, options, &error);
    if (!scene)
        return complain_of(error);
    exit_status status = outputs_write(outputs, write_scene, scene);
    fw_scene_free(scene);
    return status;
}

static const output_formats formats = {.list = {PICTURE_FORMATS("flamegraph")}};

const cli_command draw_command = {
    .name = "draw",
    .summary = "a flame, icicle or sandwich graph, or a chart (default)",
    .examples = "  perf script | flamewright > flamegraph.svg\n"
                "  flamewright app.folded --view icicle --theme dark -o app.png\n"
                "  flamewright app.folded --sandwich malloc -o malloc.svg -o malloc.pdf\n",
    .common_options = "output metric thread focus hide no-idle view sandwich reverse highlight "
                      "title preset width theme",
    .formats = &formats,
    .run = draw,
};
