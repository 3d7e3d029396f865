#include "transform/rescale.h"

#include "base/error.h"

#include <math.h>

static bool widen(fw_selection *selection, double whole, fw_error **error)
{
    if (whole >= selection->total) {
        fw_tree_add(&selection->profile->tree, selection->column, FW_ROOT,
                    whole - selection->total);
        return true;
    }
    g_autofree char *message =
        g_strdup_printf("--total is below the profile's own total of %s, and is ignored",
                        fw_format_value(selection->total, selection->metric.unit).text);
    return fw_warn(&selection->settings.messages, message, error);
}

/* A chart's clock keeps step with the weights, if it is in their unit. */
static void stretch_tracks(GPtrArray *tracks, fw_unit unit, double factor)
{
    for (unsigned i = 0; i < tracks->len; i++) {
        fw_track *track = g_ptr_array_index(tracks, i);
        for (unsigned at = 0; track->unit == unit && at < track->steps->len; at++)
            g_array_index(track->steps, fw_step, at).time *= factor;
    }
}

/* Noise is judged from the samples as they were counted. */
static void set_samples_aside(fw_profile *profile, int column)
{
    if (fw_profile_metric(profile, column)->role != FW_ROLE_SAMPLES)
        return;
    int samples = fw_profile_new_metric(profile, "", FW_UNIT_COUNT, "samples", FW_ROLE_SAMPLES);
    memcpy(profile->tree.self[samples], profile->tree.self[column],
           profile->tree.count * sizeof(double));
    fw_profile_metric(profile, column)->role = FW_ROLE_WEIGHT;
    fw_profile_metric(profile, column)->companions[FW_COMPANION_SAMPLES] = samples;
}

static void multiply(fw_selection *selection, double factor)
{
    fw_tree *tree = &selection->profile->tree;
    stretch_tracks(selection->profile->tracks, selection->metric.unit, factor);
    const int columns[] = {selection->column, selection->before};
    for (size_t i = 0; i < G_N_ELEMENTS(columns) && columns[i] != FW_NO_METRIC; i++) {
        if (selection->is_diff)
            set_samples_aside(selection->profile, columns[i]);
        fw_profile_metric(selection->profile, columns[i])->interval *= factor;
        for (fw_node_id node = 0; node < tree->count; node++)
            tree->self[columns[i]][node] *= factor;
    }
    int uncounted = selection->metric.companions[FW_COMPANION_UNCOUNTED];
    for (fw_node_id node = 0; uncounted != FW_NO_METRIC && node < tree->count; node++)
        tree->self[uncounted][node] *= factor;

    selection->total *= factor;
    selection->original_total *= factor;
    for (fw_filter filter = 0; filter < FW_FILTER_COUNT; filter++) {
        selection->removed.weights[filter] *= factor;
        selection->removed.other_side[filter] *= factor;
    }
    if (selection->is_diff)
        selection->comparison =
            fw_compare(selection->profile, selection->column, &selection->settings);
}

bool fw_rescale(fw_selection *selection, fw_quantity total, double factor, fw_error **error)
{
    if (total.unit != FW_UNIT_COUNT && total.unit != selection->metric.unit)
        return fw_fail(error, FW_ERROR_USAGE,
                       "--total is in %s, but the profile's weights are not; give an amount like "
                       "its own total of %s, or name a folded file's unit with --unit",
                       total.unit == FW_UNIT_BYTES ? "bytes" : "time",
                       fw_format_value(selection->total, selection->metric.unit).text);
    if (!total.amount && (!factor || factor == 1))
        return true;
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_edit edit = fw_edit_start(pool, selection->profile, selection->column);
    edit.changed = true; /* others may share the tree, so it is copied */
    fw_selection_replace(selection, fw_edit_apply(&edit));
    if (total.amount && !widen(selection, total.amount, error))
        return false;
    if (factor && factor != 1)
        multiply(selection, factor);
    return isfinite(selection->original_total) ||
           fw_fail(error, FW_ERROR_INPUT, "--factor makes the weights too large; lower it");
}
