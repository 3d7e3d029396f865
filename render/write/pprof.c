/* Gzipped pprof, with every metric unless one was asked for. */
#include "base/error.h"
#include "write/pprof_samples.h"
#include "write/writer.h"

#include <math.h>

static bool is_before_side(const fw_profile *profile, int column)
{
    for (int other = 0; other < fw_profile_metric_count(profile); other++)
        if (fw_profile_metric(profile, other)->companions[FW_COMPANION_BEFORE] == column)
            return true;
    return false;
}

/* A side asked for by name is written alone. A metric keeps its counts of samples and calls. */
static bool is_written(const fw_selection *selection, int column)
{
    const fw_profile *profile = selection->profile;
    if (is_before_side(profile, column) != is_before_side(profile, selection->column))
        return false;
    return !selection->settings.metric || column == selection->column ||
           column == selection->metric.companions[FW_COMPANION_SAMPLES] ||
           column == selection->metric.companions[FW_COMPANION_UNCOUNTED] ||
           column == fw_profile_calls(profile);
}

/* The column (int) of each sample type. */
static GArray *choose_types(const fw_selection *selection)
{
    GArray *types = g_array_new(FALSE, FALSE, sizeof(int));
    for (int column = 0; column < fw_profile_metric_count(selection->profile); column++)
        if (is_written(selection, column))
            g_array_append_val(types, column);
    return types;
}

/* Those of `types`, and of their earlier sides. */
static GArray *columns_in_use(const fw_profile *profile, GArray *types)
{
    GArray *columns = g_array_copy(types);
    for (unsigned i = 0; i < types->len; i++) {
        const fw_metric *metric = fw_profile_metric(profile, g_array_index(types, int, i));
        if (metric->companions[FW_COMPANION_BEFORE] != FW_NO_METRIC)
            g_array_append_val(columns, metric->companions[FW_COMPANION_BEFORE]);
    }
    return columns;
}

static bool check_range(const fw_profile *profile, const GArray *columns, fw_error **error)
{
    for (unsigned i = 0; i < columns->len; i++) {
        int column = g_array_index(columns, int, i);
        const fw_metric *metric = fw_profile_metric(profile, column);
        double limit = 0x1p63 * fw_metric_spelling(metric).scale;
        for (fw_node_id node = 0; node < profile->tree.count; node++)
            if (fabs(profile->tree.self[column][node]) >= limit)
                return fw_fail(error, FW_ERROR_INPUT,
                               "a weight of '%s' is past pprof's limit of 2^63; convert to folded "
                               "or speedscope",
                               metric->name);
    }
    return true;
}

static void write_description(fw_pprof_file *file, const fw_selection *selection,
                              const GArray *types)
{
    const fw_profile *profile = selection->profile;
    for (unsigned i = 0; i < types->len; i++)
        fw_pprof_file_add_type(file, profile, g_array_index(types, int, i));
    /* An empty default stays the default, since the file may yet be added to others. */
    bool keeps_empty = *profile->empty_default && !selection->settings.metric;
    fw_pprof_file_add_header(file, profile,
                             keeps_empty ? profile->empty_default : selection->metric.name);
}

static void write_frames(fw_pprof_file *file, const fw_selection *selection,
                         const fw_outline *outline)
{
    for (unsigned i = 0; i < outline->frames->len; i++) {
        fw_frame frame =
            *fw_profile_frame(selection->profile, g_array_index(outline->frames, fw_frame_id, i));
        if (!selection->settings.split_states)
            frame.state = FW_STATE_NONE;
        if (!frame.is_implied)
            fw_pprof_file_add_frame(file, selection->profile, &frame, i + 1);
    }
}

bool fw_write_pprof(const fw_selection *selection, fw_sink *sink, fw_error **error)
{
    const fw_profile *profile = selection->profile;
    g_autoptr(GArray) types = choose_types(selection);
    g_autoptr(GArray) columns = columns_in_use(profile, types);
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_outline outline = fw_outline_of(pool, profile, (const int *)columns->data, columns->len);
    if (!check_range(profile, columns, error) ||
        (outline.frames->len == 0 &&
         !fw_warn(&selection->settings.messages, "nothing is left, so the pprof file has no weight",
                  error)))
        return false;

    fw_pprof_file *file = fw_pprof_file_open(sink);
    write_description(file, selection, types);
    write_frames(file, selection, &outline);
    bool has_rounded = fw_pprof_write_samples(file, selection, &outline, types, sink);
    fw_pprof_file_finish(file);
    if (has_rounded)
        fw_note(&selection->settings.messages,
                "pprof has only whole weights, so other tools will see fractions rounded");
    return true;
}
