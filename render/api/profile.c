/* The library's calls that add, compare and write profiles. */
#include "model/series.h"
#include "model/sum.h"
#include "options/options.h"
#include "write/writer.h"

bool fw_profile_add_profile(fw_profile *profile, const fw_profile *other, const fw_options *options,
                            fw_error **error)
{
    g_autoptr(fw_settings) settings = fw_settings_new(options);
    return fw_profile_add_copy(profile, other, &settings->read.merge, error);
}

fw_profile *fw_profile_diff_runs(const fw_profile *const *before, size_t before_count,
                                 const fw_profile *const *after, size_t after_count,
                                 const fw_options *options, fw_error **error)
{
    g_autoptr(fw_settings) settings = fw_settings_new(options);
    const fw_series_input sides[] = {{before, before_count}, {after, after_count}};
    return fw_join_series(sides, FW_SIDES, &settings->read.merge, error);
}

fw_profile *fw_profile_diff(const fw_profile *before, const fw_profile *after,
                            const fw_options *options, fw_error **error)
{
    return fw_profile_diff_runs(&before, 1, &after, 1, options, error);
}

bool fw_profile_is_diff(const fw_profile *profile, const fw_options *options)
{
    g_autoptr(fw_settings) settings = fw_settings_new(options);
    return fw_profile_has_sides(profile, settings->select.metric);
}

bool fw_profile_write(const fw_profile *profile, const fw_options *options, fw_output_format format,
                      fw_write_fn *write, void *closure, fw_error **error)
{
    g_autoptr(fw_settings) settings = fw_settings_new(options);
    return fw_write_profile(profile, &settings->select, settings->read.merge.lossless, format,
                            write, closure, error);
}
