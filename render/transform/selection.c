#include "transform/selection.h"

#include "base/error.h"
#include "transform/threads.h"
#include "transform/variants.h"

#include <math.h>

static bool fail_weightless(const fw_profile *profile, int column, fw_error **error)
{
    g_autoptr(GString) others = g_string_new(NULL);
    for (int other = 0; other < fw_profile_metric_count(profile); other++)
        if (fw_tree_total(&profile->tree, other) > 0)
            g_string_append_printf(others, "%s'%s'", others->len ? ", " : "",
                                   fw_profile_metric(profile, other)->name);
    return fw_fail(
        error, FW_ERROR_INPUT, "%s%sNo stack counts found: all of '%s' is 0; %s%s", profile->title,
        *profile->title ? ": " : "", fw_profile_metric(profile, column)->name,
        others->len ? "--metric picks one with data: " : "record for longer", others->str);
}

static bool check_profile(const fw_profile *profile, const fw_options *options, fw_error **error)
{
    if (!fw_error_forward(profile->error, error))
        return false;
    if (profile->tree.count == 1)
        return fw_fail(error, FW_ERROR_INPUT, "the profile has no stacks; read or add some first");
    return fw_profile_check_size(profile, options->max_nodes, error);
}

static bool choose_metric(fw_selection *selection, const fw_options *options, fw_error **error)
{
    const fw_profile *profile = selection->profile;
    if (!fw_profile_choose_metric(profile, options->metric, &selection->column, error))
        return false;
    selection->metric = *fw_profile_metric(profile, selection->column);
    if (options->count_name && selection->metric.unit == FW_UNIT_COUNT)
        selection->metric.label = options->count_name;

    for (int column = 0; column < fw_profile_metric_count(profile); column++) {
        double total = fw_tree_total(&profile->tree, column);
        if (!isfinite(total))
            return fw_fail(error, FW_ERROR_INPUT,
                           "the weights of '%s' add up to more than 1.8e308; scale them down",
                           fw_profile_metric(profile, column)->name);
        if (column == selection->column)
            selection->total = total;
    }
    return selection->total > 0 || fail_weightless(profile, selection->column, error);
}

fw_selection *fw_selection_new(const fw_profile *profile, const fw_options *options,
                               fw_error **error)
{
    g_autoptr(fw_selection) selection = g_new0(fw_selection, 1);
    selection->profile = profile;
    selection->split_states = options->split_states;
    if (!check_profile(profile, options, error) || !choose_metric(selection, options, error))
        return NULL;

    g_auto(fw_edit) edit = fw_edit_start(profile);
    fw_merge_variants(&edit, options->split_states);
    fw_group_threads(&edit, options->threads);
    selection->copy = fw_edit_apply(&edit);
    if (selection->copy)
        selection->profile = selection->copy;
    return g_steal_pointer(&selection);
}

void fw_selection_free(fw_selection *selection)
{
    if (!selection)
        return;
    fw_profile_free(selection->copy);
    g_free(selection);
}
