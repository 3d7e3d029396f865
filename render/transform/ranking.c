#include "transform/ranking.h"

#include <math.h>

static double sort_key(const fw_ranked *function, fw_sort sort)
{
    switch (sort) {
    case FW_SORT_TOTAL:
        return function->cost.total;
    case FW_SORT_CALLS:
        return function->calls;
    case FW_SORT_AVERAGE:
        return isnan(function->per_call.self) ? -INFINITY : function->per_call.self;
    default:
        return function->cost.self;
    }
}

static int compare(gconstpointer left, gconstpointer right, gpointer wanted)
{
    const fw_ranked *a = left;
    const fw_ranked *b = right;
    const fw_sort sorts[] = {*(fw_sort *)wanted, FW_SORT_SELF, FW_SORT_TOTAL};
    for (size_t i = 0; sorts[0] != FW_SORT_NAME && i < G_N_ELEMENTS(sorts); i++)
        if (sort_key(a, sorts[i]) != sort_key(b, sorts[i]))
            return sort_key(a, sorts[i]) > sort_key(b, sorts[i]) ? -1 : 1;
    return fw_frame_compare(a->frame, b->frame);
}

/* Holds twice `most` at a time, so that a few out of many take little sorting. */
static GArray *rank_first(const fw_selection *selection, const fw_frame_id *keys, fw_sort sort,
                          unsigned most)
{
    const fw_profile *profile = selection->profile;
    int calls_column = fw_profile_calls(profile);
    g_autofree fw_cost *costs = fw_costs(profile, selection->column, keys);
    g_autofree fw_cost *calls =
        calls_column == FW_NO_METRIC ? NULL : fw_costs(profile, calls_column, keys);
    g_autofree fw_cost *counted = calls ? fw_counted_costs(profile, selection->column, keys) : NULL;

    GArray *functions = g_array_new(FALSE, FALSE, sizeof(fw_ranked));
    for (fw_frame_id id = 1; id < fw_frames_count(&profile->frames); id++) {
        fw_ranked function = {id, fw_profile_frame(profile, id), costs[id],
                              .calls = calls ? calls[id].self : NAN, .per_call = {NAN, NAN}};
        if (calls && function.calls > 0)
            function.per_call =
                (fw_cost){counted[id].self / function.calls, counted[id].total / function.calls};
        /* A thread is no function, but its own weight has to be listed for the rows to add up. */
        if (keys[id] == id && (function.frame->kind != FW_KIND_THREAD || costs[id].self != 0))
            g_array_append_val(functions, function);
        if (functions->len / 2 == most) {
            g_array_sort_with_data(functions, compare, &sort);
            g_array_set_size(functions, most);
        }
    }
    g_array_sort_with_data(functions, compare, &sort);
    return functions;
}

GArray *fw_rank_functions(const fw_selection *selection, const fw_frame_id *keys, fw_sort sort)
{
    return rank_first(selection, keys, sort, G_MAXUINT);
}

fw_frame_id fw_function_at_rank(const fw_selection *selection, unsigned rank)
{
    g_autofree fw_frame_id *keys = fw_function_keys(selection->profile, selection->column, false);
    g_autoptr(GArray) functions = rank_first(selection, keys, FW_SORT_SELF, rank + 1);
    return g_array_index(functions, fw_ranked, rank).id;
}

static double self_change(const fw_ranked *function, const fw_comparison *comparison)
{
    double scale = comparison->scales[fw_other_side(comparison->shown)];
    return fabs(function->cost.self - function->other.self * scale);
}

static int compare_changes(gconstpointer left, gconstpointer right, gpointer comparison)
{
    double a = self_change(left, comparison);
    double b = self_change(right, comparison);
    return a != b ? (a > b ? -1 : 1) : compare(left, right, &(fw_sort){FW_SORT_SELF});
}

GArray *fw_rank_changes(const fw_selection *selection)
{
    const fw_profile *profile = selection->profile;
    const fw_comparison *comparison = &selection->comparison;
    g_autofree fw_frame_id *keys = fw_function_keys(profile, selection->column, false);
    g_autofree fw_cost *costs = fw_costs(profile, selection->column, keys);
    g_autofree fw_cost *others =
        fw_costs(profile, comparison->weights[fw_other_side(comparison->shown)], keys);

    GArray *functions = g_array_new(FALSE, FALSE, sizeof(fw_ranked));
    for (fw_frame_id id = 1; id < fw_frames_count(&profile->frames); id++) {
        fw_ranked function = {id, fw_profile_frame(profile, id), costs[id], others[id],
                              .calls = NAN};
        if (costs[id].total + others[id].total > 0 &&
            (function.frame->kind != FW_KIND_THREAD || costs[id].self + others[id].self > 0))
            g_array_append_val(functions, function);
    }
    g_array_sort_with_data(functions, compare_changes, (gpointer)comparison);
    return functions;
}
