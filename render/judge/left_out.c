#include "judge/left_out.h"

#include "model/costs.h"

bool fw_is_timed(const fw_metric *metric)
{
    return metric->unit == FW_UNIT_NANOSECONDS ||
           (metric->unit == FW_UNIT_COUNT &&
            g_regex_match_simple("sample|cycle|clock|tick|second", metric->label, G_REGEX_CASELESS,
                                 0));
}

/*
 * Only where there was no work: by the word of the profiler or the kernel, or in an event loop's
 * wait. A wait for a lock or a reply, which --no-idle also takes out, may be the very regression
 * that a wall-clock profile is to show.
 */
static bool *find_idle(const fw_profile *profile, const fw_metric *metric)
{
    static const char *const loops[] = {"(idle)", "do_idle", "cpu_idle", "cpu_idle_loop", NULL};
    static const char *const waits[] = {"epoll_wait", "epoll_pwait", "epoll_pwait2",
                                        "kevent",     "accept4",     NULL};
    const fw_tree *tree = &profile->tree;
    g_autofree bool *in_loop = g_new0(bool, fw_frames_count(&profile->frames));
    g_autofree bool *as_leaf = g_new0(bool, fw_frames_count(&profile->frames));
    for (fw_frame_id id = 1; id < fw_frames_count(&profile->frames); id++) {
        const fw_frame *frame = fw_profile_frame(profile, id);
        in_loop[id] = g_strv_contains(loops, frame->name);
        as_leaf[id] = frame->kind == FW_KIND_IDLE ||
                      (g_strv_contains(waits, frame->name) && !fw_metric_is_cpu_time(metric));
    }
    bool *nodes = fw_nodes_with_any(tree, in_loop);
    for (fw_node_id node = 1; node < tree->count; node++)
        nodes[node] |= as_leaf[tree->nodes[node].frame];
    return nodes;
}

/* Takes `nodes`. Returns whether any of them is set. */
static bool add_nodes(fw_left_out *left_out, const fw_tree *tree, bool *nodes)
{
    g_autofree bool *added = nodes;
    if (!memchr(added, true, tree->count))
        return false;
    if (!left_out->nodes)
        left_out->nodes = g_new0(bool, tree->count);
    for (fw_node_id node = 1; node < tree->count; node++)
        left_out->nodes[node] |= added[node];
    return true;
}

bool fw_leave_out(fw_left_out *left_out, const fw_selection *selection, const fw_pattern *patterns,
                  fw_error **error)
{
    const fw_profile *profile = selection->profile;
    const fw_tree *tree = &profile->tree;
    *left_out = (fw_left_out){0};
    if (fw_is_timed(&selection->metric) && !selection->comparison.is_difference)
        left_out->has_idle = add_nodes(left_out, tree, find_idle(profile, &selection->metric));
    if (!patterns)
        return true;

    g_autofree bool *flags = g_new0(bool, fw_frames_count(&profile->frames));
    if (!fw_selection_flag_matches(selection, "ignore", patterns, flags, error))
        return false;
    left_out->has_ignored = add_nodes(left_out, tree, fw_nodes_with_any(tree, flags));
    return true;
}
