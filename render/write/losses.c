#include "write/losses.h"

/* Whether it is more than a side or a count of another metric, or the chosen one in other units. */
static bool is_another_measure(const fw_selection *selection, int column)
{
    const fw_profile *profile = selection->profile;
    return column != selection->column && !fw_profile_is_companion(profile, column) &&
           fw_profile_metric(profile, column)->role != FW_ROLE_CALLS &&
           fw_profile_samples(profile, column) != selection->column &&
           fw_profile_has_weight(profile, column);
}

static bool warn_of_metrics(const fw_selection *selection, const char *format, fw_error **error)
{
    g_autoptr(GString) others = g_string_new(NULL);
    for (int column = 0; column < fw_profile_metric_count(selection->profile); column++)
        if (is_another_measure(selection, column))
            g_string_append_printf(others, "%s'%s'", others->len ? ", " : "",
                                   fw_profile_metric(selection->profile, column)->name);
    if (others->len == 0 || selection->settings.metric)
        return true;
    g_autofree char *message = g_strdup_printf(
        "%s holds one metric, so it has '%s' and not %s; give --metric, or convert to pprof",
        format, selection->metric.name, others->str);
    return fw_warn(&selection->settings.messages, message, error);
}

static bool warn_of_inputs(const fw_selection *selection, fw_error **error)
{
    g_autofree char *message = g_strdup_printf(
        "only some inputs have '%s', so the others are left out", selection->metric.name);
    return !selection->metric.is_partial || fw_warn(&selection->settings.messages, message, error);
}

/* NULL if the format holds all that there is of a diff. */
static const char *loss_of_side(const fw_metric *metric, fw_output_format format)
{
    if (metric->companions[FW_COMPANION_BEFORE] == FW_NO_METRIC)
        return NULL;
    if (format == FW_OUTPUT_FOLDED)
        return metric->is_difference ? "folded text cannot mark differences, so what shrank will "
                                       "read as before and what grew as after; convert to pprof"
                                     : NULL;
    return metric->is_difference
               ? "speedscope has no negative weights, so what shrank is left out; convert to pprof"
               : "speedscope holds one side of a diff, so the earlier side is left out; convert to "
                 "folded or pprof";
}

bool fw_warn_of_losses(const fw_selection *selection, fw_output_format format, bool has_labels,
                       fw_error **error)
{
    const fw_select_settings *settings = &selection->settings;
    if (format == FW_OUTPUT_PPROF)
        return has_labels || selection->original->labels->len == 0 ||
               fw_warn(&settings->messages, "labels are left out; read with --lossless", error);

    const char *side = loss_of_side(&selection->metric, format);
    const char *name = format == FW_OUTPUT_FOLDED ? "folded text" : "speedscope";
    return (!side || fw_warn(&settings->messages, side, error)) &&
           warn_of_inputs(selection, error) && warn_of_metrics(selection, name, error);
}
