#include "write/writer.h"

#include "base/error.h"
#include "write/losses.h"

static const struct {
    fw_writer_fn *write;
    fw_use use;
} writers[] = {
    [FW_OUTPUT_FOLDED] = {fw_write_folded, FW_USE_SHARES},
    [FW_OUTPUT_PPROF] = {fw_write_pprof, FW_USE_PART},
    [FW_OUTPUT_SPEEDSCOPE] = {fw_write_speedscope, FW_USE_SHARES},
};

bool fw_write_profile(const fw_profile *profile, const fw_select_settings *settings,
                      bool has_labels, fw_output_format format, fw_write_fn *write, void *closure,
                      fw_error **error)
{
    if (format >= G_N_ELEMENTS(writers) || !writers[format].write)
        return fw_fail(error, FW_ERROR_USAGE,
                       "a profile is written as folded stacks, pprof or speedscope");
    /* pprof holds states apart, for its reader to merge, unless that changes what is recursion. */
    fw_select_settings wanted = *settings;
    wanted.split_states |=
        format == FW_OUTPUT_PPROF && !wanted.fold_recursion && fw_profile_has_states(profile);
    wanted.keeps_lines = format == FW_OUTPUT_PPROF;
    wanted.names_lines = format != FW_OUTPUT_PPROF;
    g_autoptr(fw_selection) selection =
        fw_selection_new(profile, &wanted, writers[format].use, error);
    if (!selection || !fw_warn_of_losses(selection, format, has_labels, error))
        return false;

    fw_sink sink = fw_sink_open(write, closure);
    bool written = writers[format].write(selection, &sink, error);
    return fw_sink_finish(&sink, error) && written;
}
