/* `flamewright convert`: the selected stacks, in another profile format. */
#include "command.h"

typedef struct conversion {
    const fw_profile *profile;
    const fw_options *options;
} conversion;

static bool write_profile(const void *content, fw_output_format format, fw_write_fn *write,
                          void *closure, fw_error **error)
{
    const conversion *what = content;
    return fw_profile_write(what->profile, what->options, format, write, closure, error);
}

static exit_status convert(G_GNUC_UNUSED const cli_command *self, const fw_profile *profile,
                           const fw_options *options, cli_outputs *outputs)
{
    return outputs_write(outputs, write_profile, &(conversion){profile, options});
}

static const output_formats formats = {
    .list = {{"folded", FW_OUTPUT_FOLDED, .extensions = {".folded", ".collapsed", ".txt"}},
             {"pprof", FW_OUTPUT_PPROF, {".pb.gz", ".pprof", ".prof"}, "profile.pb.gz"},
             {"speedscope", FW_OUTPUT_SPEEDSCOPE, .extensions = {".json"}}},
};

const cli_command convert_command = {
    .name = "convert",
    .summary = "collapse and merge, to folded, pprof or speedscope",
    .examples = "  flamewright convert perf.data > app.folded\n"
                "  flamewright convert hosts/*.jfr --no-idle -o fleet.pb.gz\n",
    .common_options = "output format unit raw-names " COMMON_SELECTION " rename",
    .formats = &formats,
    .run = convert,
};
