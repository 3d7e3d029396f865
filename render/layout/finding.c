#include "layout/finding.h"

#include "base/printable.h"
#include "model/costs.h"

#include <math.h>

/* The function whose self weight really moved most, either way, and how; or FW_ROOT_FRAME. */
static fw_frame_id find_largest(const fw_diff *diff, const fw_profile *profile, fw_change *change)
{
    uint32_t count = fw_frames_count(&profile->frames);
    g_autofree fw_change *changes = g_new0(fw_change, count);
    for (fw_node_id node = 1; node < profile->tree.count; node++) {
        fw_frame_id function =
            fw_frames_function(&profile->frames, profile->tree.nodes[node].frame);
        fw_figures_add(&diff->selves, node, &changes[function]);
    }

    g_autofree double *shifts = g_new0(double, count);
    for (fw_frame_id id = 1; id < count; id++)
        if (diff->bars->of_frames[id].self.direction != 0 &&
            fw_clears_bar(diff->bars, changes[id], id, true))
            shifts[id] = fabs(fw_change_scaled(diff->comparison, changes[id], FW_AFTER) -
                              fw_change_scaled(diff->comparison, changes[id], FW_BEFORE));
    fw_frame_id largest = fw_heaviest_frame(&profile->frames, shifts);
    *change = changes[largest];
    return largest;
}

/* What a ratio is of, if not of the amounts beside it. */
static const char *basis_of(const fw_selection *selection)
{
    if (selection->settings.normalize)
        return " in share";
    return fw_comparison_is_by_samples(&selection->comparison) ? " in samples" : "";
}

char *fw_diff_finding(const fw_diff *diff, const fw_selection *selection)
{
    const fw_comparison *comparison = diff->comparison;
    const fw_metric *metric = &selection->metric;
    const fw_frames *frames = &selection->profile->frames;
    fw_change change;
    fw_frame_id function = find_largest(diff, selection->profile, &change);
    if (function == FW_ROOT_FRAME)
        return NULL;

    g_autofree char *name = fw_excerpt(fw_slice_of(fw_frames_get(frames, function)->name));
    g_autofree char *place = fw_frame_short_location(fw_frames_get(frames, function));
    g_autofree char *after = fw_metric_describe(metric, change.weights[FW_AFTER]);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Largest change in self weight: %s%s%s, ", name, *place ? " at " : "",
                    place);
    if (comparison->is_difference) {
        g_autofree char *difference = fw_describe_difference(metric, change);
        return g_string_free(g_string_append(text, difference), FALSE);
    }
    g_string_append_printf(text, "%s to %s",
                           fw_format_value(change.weights[FW_BEFORE], metric->unit).text, after);
    if (change.weights[FW_BEFORE] > 0 && change.weights[FW_AFTER] > 0)
        g_string_append_printf(text, " (%s%s)",
                               fw_format_change(fw_change_ratio(comparison, change)).text,
                               basis_of(selection));
    return g_string_free(text, FALSE);
}
