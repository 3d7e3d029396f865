#include "model/sum.h"

#include "base/error.h"

static int find_namesake(const fw_profile *profile, const fw_metric *metric)
{
    int column = fw_profile_find_metric(profile, metric->name);
    if (column != FW_NO_METRIC && fw_metric_agrees(metric, fw_profile_metric(profile, column)))
        return column;
    return FW_NO_METRIC;
}

static bool disagree(const fw_metric *earlier, const fw_metric *later, fw_error **error)
{
    return fw_fail(
        error, FW_ERROR_INPUT,
        "its metric '%s' is in %s, which cannot be added to the %s of '%s' read before it; "
        "choose a --metric that all inputs have, or give the --unit of a folded file",
        later->name, fw_metric_unit_word(later), fw_metric_unit_word(earlier), earlier->name);
}

/* Sets `targets[column of part]` to a column of `sum`, or to FW_NO_METRIC if it has none yet. */
static bool match_metrics(const fw_profile *sum, const fw_profile *part, const char *name,
                          int *targets, fw_error **error)
{
    int ours = 0;
    int theirs = 0;
    if (!fw_profile_choose_metric(sum, name, &ours, error) ||
        !fw_profile_choose_metric(part, name, &theirs, error))
        return false;

    for (int column = 0; column < fw_profile_metric_count(part); column++)
        targets[column] = find_namesake(sum, fw_profile_metric(part, column));
    const fw_metric *in_use = fw_profile_metric(sum, ours);
    if (g_str_equal(sum->format, part->format) && find_namesake(part, in_use) != FW_NO_METRIC)
        return true;
    if (!fw_metric_agrees(in_use, fw_profile_metric(part, theirs)))
        return disagree(in_use, fw_profile_metric(part, theirs), error);
    for (int column = 0; column < fw_profile_metric_count(part); column++)
        if (targets[column] == ours)
            targets[column] = FW_NO_METRIC;
    targets[theirs] = ours;
    return true;
}

/* A companion that only some inputs have would describe only some of the weight. */
static void keep_shared_companions(fw_profile *sum, const fw_profile *part, const int *targets,
                                   int first_new)
{
    for (int column = 0; column < fw_profile_metric_count(part); column++) {
        const int *theirs = fw_profile_metric(part, column)->companions;
        int *ours = fw_profile_metric(sum, targets[column])->companions;
        for (int i = 0; i < FW_COMPANION_COUNT; i++) {
            int mapped = theirs[i] == FW_NO_METRIC ? FW_NO_METRIC : targets[theirs[i]];
            ours[i] = targets[column] >= first_new || ours[i] == mapped ? mapped : FW_NO_METRIC;
        }
    }
}

static void add_new_metrics(fw_profile *sum, const fw_profile *part, int *targets)
{
    int first_new = fw_profile_metric_count(sum);
    for (int column = 0; column < fw_profile_metric_count(part); column++) {
        const fw_metric *metric = fw_profile_metric(part, column);
        if (targets[column] == FW_NO_METRIC)
            targets[column] =
                fw_profile_new_metric(sum, metric->name, metric->unit, metric->label, metric->role);
    }
    keep_shared_companions(sum, part, targets, first_new);
}

static void add_stacks(fw_profile *sum, const fw_profile *part, const int *targets)
{
    g_autofree fw_frame_id *frames = g_new(fw_frame_id, fw_frames_count(&part->frames));
    for (fw_frame_id id = 1; id < fw_frames_count(&part->frames); id++)
        frames[id] = fw_frames_add(&sum->frames, *fw_profile_frame(part, id));

    g_autofree fw_node_id *nodes = g_new0(fw_node_id, part->tree.count);
    for (fw_node_id id = 1; id < part->tree.count; id++) {
        fw_node node = part->tree.nodes[id];
        nodes[id] = fw_tree_child(&sum->tree, nodes[node.parent], frames[node.frame]);
        for (int column = 0; column < part->tree.columns; column++)
            fw_tree_add(&sum->tree, targets[column], nodes[id], part->tree.self[column][id]);
    }
    fw_tracks_carry(sum->tracks, part->tracks, nodes);
}

static bool is_untouched(const fw_profile *profile)
{
    return profile->metrics->len == 0 && fw_frames_count(&profile->frames) == 1 && !profile->error;
}

bool fw_profile_absorb(fw_profile *sum, fw_profile *part, const char *metric, int max_nodes,
                       fw_error **error)
{
    if (is_untouched(sum)) {
        fw_profile empty = *sum;
        *sum = *part;
        *part = empty;
        return true;
    }
    if (!fw_profile_check_size(sum, max_nodes, error))
        return false;

    g_autofree int *targets = g_new(int, fw_profile_metric_count(part));
    for (int column = 0; column < fw_profile_metric_count(part); column++)
        targets[column] = FW_NO_METRIC;
    if (sum->metrics->len > 0 && !match_metrics(sum, part, metric, targets, error))
        return false;

    add_new_metrics(sum, part, targets);
    add_stacks(sum, part, targets);
    if (!g_str_equal(sum->format, part->format))
        sum->format = "mixed";
    if (!*sum->caveat)
        sum->caveat = fw_profile_keep(sum, part->caveat);
    sum->hides_lone_thread &= part->hides_lone_thread;
    sum->inputs += part->inputs;
    return true;
}
