#include "layout/diff.h"

#include <math.h>

/* A change arose in a box if its self weight has this much of it. */
#define OWN_PART (1.0 / 3)
/* Or if callees hide the change, and it is this much of the box. */
#define HIDDEN_PART 0.1

static void add_figures(fw_pool *pool, fw_diff *diff, const fw_tree *tree,
                        const double *shown_totals)
{
    const fw_comparison *c = diff->comparison;
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        diff->selves.weights[side] = tree->self[c->weights[side]];
        diff->totals.weights[side] =
            side == c->shown ? shown_totals
                             : fw_pool_take(pool, fw_tree_totals(tree, c->weights[side]));
        if (!fw_comparison_has_samples(c))
            continue;
        diff->selves.samples[side] = tree->self[c->samples[side]];
        diff->totals.samples[side] =
            c->samples[side] == c->weights[side]
                ? diff->totals.weights[side]
                : fw_pool_take(pool, fw_tree_totals(tree, c->samples[side]));
    }
}

/* A call tree has a box for a stack as long as anything is under it; a reversed one has not. */
static void find_absent(fw_pool *pool, fw_diff *diff, const fw_tree *tree)
{
    fw_side other = fw_other_side(diff->comparison->shown);
    const fw_figures *drawn = diff->is_reversed ? &diff->selves : &diff->totals;
    const double *shown = drawn->weights[diff->comparison->shown];
    diff->absent_selves = FW_POOL_ZEROS(pool, double, tree->count);
    for (fw_node_id node = 1; node < tree->count; node++)
        if (shown[node] == 0)
            diff->absent_selves[node] =
                diff->selves.weights[other][node] * diff->comparison->scales[other];
    diff->absent_totals = fw_pool_take(pool, fw_tree_add_up(tree, diff->absent_selves));
}

fw_diff *fw_diff_new(fw_pool *pool, const fw_selection *selection, const fw_judgement *judgement,
                     bool is_reversed, const double *totals)
{
    const fw_comparison *c = &selection->comparison;
    fw_diff *diff = FW_POOL_NEW(
        pool, fw_diff, c, fw_bars_new(pool, judgement, c), .is_reversed = is_reversed,
        .origins = FW_POOL_ZEROS(pool, int8_t, fw_frames_count(&selection->profile->frames)));
    add_figures(pool, diff, &selection->profile->tree, totals);
    find_absent(pool, diff, &selection->profile->tree);
    return diff;
}

fw_change fw_diff_self_change(const fw_diff *diff, const fw_profile *profile, fw_frame_id function)
{
    fw_frame_id wanted = fw_frames_function(&profile->frames, function);
    fw_change change = {0};
    for (fw_node_id node = 1; node < profile->tree.count; node++)
        if (fw_frames_function(&profile->frames, profile->tree.nodes[node].frame) == wanted)
            fw_figures_add(&diff->selves, node, &change);
    return change;
}

static int direction_of(const fw_diff *diff, fw_change change, fw_frame_id frame, bool is_self)
{
    double ratio = fw_change_ratio(diff->comparison, change);
    bool is_real =
        diff->comparison->is_difference || fw_clears_bar(diff->bars, change, frame, is_self);
    return is_real ? (ratio > 0) - (ratio < 0) : 0;
}

static double delta_of(const fw_diff *diff, fw_change change)
{
    return fw_change_scaled(diff->comparison, change, FW_AFTER) -
           fw_change_scaled(diff->comparison, change, FW_BEFORE);
}

int fw_change_direction(const fw_diff *diff, const fw_span *span)
{
    return direction_of(diff, span->change, span->frame, diff->is_reversed && span->depth == 1);
}

int fw_change_level(const fw_diff *diff, const fw_span *span)
{
    int direction = fw_change_direction(diff, span);
    int origin = (int)diff->origins[span->frame];
    if (diff->is_reversed && span->depth == 1)
        return FW_LEVEL_UNCHANGED + 2 * direction;

    double own = delta_of(diff, span->own_change);
    int own_direction = direction_of(diff, span->own_change, span->frame, true);
    double size = fw_change_scaled(diff->comparison, span->change, FW_AFTER);
    if (own_direction &&
        (own_direction == origin || (!direction && fabs(own) >= HIDDEN_PART * size)))
        return FW_LEVEL_UNCHANGED + 2 * own_direction;
    bool arose_here =
        direction == origin || direction * own >= OWN_PART * fabs(delta_of(diff, span->change));
    return FW_LEVEL_UNCHANGED + direction * (arose_here ? 2 : 1);
}

fw_legend_entry fw_change_entry(const fw_diff *diff, int level)
{
    static const fw_legend_entry entries[FW_CHANGE_LEVELS] = {
        {"shrank here", {0x7fb2e5, 0x2463a6}, NAN},
        {"shrank in its callees", {0xdbe9f7, 0x25384f}, NAN},
        {"within noise", {0xe6e8eb, 0x30363d}, NAN},
        {"grew in its callees", {0xfbe3d6, 0x4f352b}, NAN},
        {"grew here", {0xf08c66, 0xa8441d}, NAN},
    };
    fw_legend_entry entry = entries[level];
    if (!diff || level != FW_LEVEL_UNCHANGED)
        return entry;
    if (diff->comparison->is_difference)
        entry.name = "no net change";
    else if (!diff->bars->knows_noise)
        entry.name = diff->bars->least_ratio > 0 ? "within 5%" : "no change";
    return entry;
}

const char *fw_absent_word(const fw_comparison *comparison)
{
    if (comparison->is_difference)
        return comparison->shown == FW_AFTER ? "shrunk" : "grown";
    return comparison->shown == FW_AFTER ? "removed" : "new";
}
