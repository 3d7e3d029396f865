#include "model/costs.h"

#include "model/walk.h"

#include <math.h>

double *fw_frame_self_weights(const fw_profile *profile, int column, const bool *mask)
{
    const fw_tree *tree = &profile->tree;
    double *weights = g_new0(double, fw_frames_count(&profile->frames));
    for (fw_node_id node = 0; node < tree->count; node++)
        weights[tree->nodes[node].frame] += !mask || mask[node] ? tree->self[column][node] : 0;
    return weights;
}

bool *fw_nodes_with_any(const fw_tree *tree, const bool *flags)
{
    bool *under = g_new0(bool, tree->count);
    for (fw_node_id node = 1; node < tree->count; node++)
        under[node] = under[tree->nodes[node].parent] | flags[tree->nodes[node].frame];
    return under;
}

bool *fw_nodes_under(const fw_profile *profile, fw_frame_id function)
{
    const fw_frames *frames = &profile->frames;
    g_autofree bool *flags = g_new0(bool, fw_frames_count(frames));
    for (fw_frame_id id = 1; id < fw_frames_count(frames); id++)
        flags[id] = fw_frames_function(frames, id) == fw_frames_function(frames, function);
    return fw_nodes_with_any(&profile->tree, flags);
}

void fw_flag_matches(const fw_profile *profile, const fw_pattern *pattern, bool *flags,
                     fw_error **failure)
{
    for (fw_frame_id id = 1; id < fw_frames_count(&profile->frames); id++)
        flags[id] |= fw_pattern_matches(pattern, fw_profile_frame(profile, id)->name, failure);
}

double fw_weight_with_any(const fw_tree *tree, int column, const bool *flags)
{
    g_autofree bool *stacks = fw_nodes_with_any(tree, flags);
    double weight = 0;
    for (fw_node_id node = 1; node < tree->count; node++)
        weight += stacks[node] ? tree->self[column][node] : 0;
    return weight;
}

static size_t class_of(const fw_profile *profile, fw_frame_id id, bool by_state)
{
    size_t function = fw_frames_function(&profile->frames, id);
    return by_state ? function * FW_STATE_COUNT + fw_profile_frame(profile, id)->state : function;
}

static bool outweighs(const fw_profile *profile, const double *weights, fw_frame_id a,
                      fw_frame_id b)
{
    if (weights[a] != weights[b])
        return weights[a] > weights[b];
    return fw_frame_compare(fw_profile_frame(profile, a), fw_profile_frame(profile, b)) < 0;
}

fw_frame_id *fw_function_keys(const fw_profile *profile, int column, bool by_state)
{
    uint32_t count = fw_frames_count(&profile->frames);
    g_autofree double *weights = fw_frame_self_weights(profile, column, NULL);
    g_autofree fw_frame_id *best = g_new0(fw_frame_id, (size_t)count * FW_STATE_COUNT);
    for (fw_frame_id id = 1; id < count; id++) {
        fw_frame_id *leader = &best[class_of(profile, id, by_state)];
        if (*leader == FW_ROOT_FRAME || outweighs(profile, weights, id, *leader))
            *leader = id;
    }

    fw_frame_id *keys = g_new(fw_frame_id, count);
    for (fw_frame_id id = 0; id < count; id++)
        keys[id] = best[class_of(profile, id, by_state)];
    return keys;
}

fw_cost *fw_costs_of_weights(const fw_profile *profile, const double *weights,
                             const fw_frame_id *keys)
{
    const fw_tree *tree = &profile->tree;
    g_autofree double *totals = fw_tree_add_up(tree, weights);
    g_autofree fw_link *links = fw_tree_links(tree);
    g_autofree uint32_t *open_calls = g_new0(uint32_t, fw_frames_count(&profile->frames));
    fw_cost *costs = g_new0(fw_cost, fw_frames_count(&profile->frames));

    for (fw_walk walk = fw_walk_start(tree, links); fw_walk_next(&walk);) {
        fw_frame_id key = keys[tree->nodes[walk.node].frame];
        if (!walk.entering) {
            open_calls[key]--;
            continue;
        }
        costs[key].self += weights[walk.node];
        if (open_calls[key]++ == 0)
            costs[key].total += totals[walk.node];
    }
    return costs;
}

fw_cost *fw_counted_costs(const fw_profile *profile, int column, const fw_frame_id *keys)
{
    fw_cost *costs = fw_costs(profile, column, keys);
    int part = fw_profile_metric(profile, column)->companions[FW_COMPANION_UNCOUNTED];
    if (part == FW_NO_METRIC)
        return costs;

    double weight = fw_tree_total(&profile->tree, part);
    bool is_all = weight != 0 && weight == fw_tree_total(&profile->tree, column);
    g_autofree fw_cost *uncounted = fw_costs(profile, part, keys);
    for (fw_frame_id id = 0; id < fw_frames_count(&profile->frames); id++) {
        costs[id].self = is_all ? NAN : costs[id].self - uncounted[id].self;
        costs[id].total = is_all ? NAN : costs[id].total - uncounted[id].total;
    }
    return costs;
}

fw_frame_id fw_heaviest_frame(const fw_frames *frames, const double *weights)
{
    fw_frame_id best = FW_ROOT_FRAME;
    for (fw_frame_id id = 1; id < fw_frames_count(frames); id++)
        if (weights[id] > weights[best] ||
            (best && weights[id] == weights[best] &&
             fw_frame_compare(fw_frames_get(frames, id), fw_frames_get(frames, best)) < 0))
            best = id;
    return best;
}
