#include "layout/diff.h"

#include <math.h>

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
    fw_diff *diff =
        FW_POOL_NEW(pool, fw_diff, c, fw_bars_new(pool, judgement, c), .is_reversed = is_reversed);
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

int fw_change_level(const fw_diff *diff, const fw_span *span)
{
    double ratio = fw_change_ratio(diff->comparison, span->change);
    if (diff->comparison->is_difference)
        return ratio == 0 ? FW_LEVEL_UNCHANGED : ratio < 0 ? 0 : FW_CHANGE_LEVELS - 1;
    bool is_self = diff->is_reversed && span->depth == 1;
    if (!fw_clears_bar(diff->bars, span->change, span->frame, is_self))
        return FW_LEVEL_UNCHANGED;
    double size = fabs(ratio) + 1e-9; /* so that rounding does not take 15% for less */
    int steps = 1 + (size >= 0.15) + (size >= 0.5);
    return FW_LEVEL_UNCHANGED + (ratio < 0 ? -steps : steps);
}

fw_legend_entry fw_change_entry(const fw_diff *diff, int level)
{
    static const fw_legend_entry entries[FW_CHANGE_LEVELS] = {
        {"-50% or more", {0x7fb2e5, 0x2463a6}, NAN}, {"-15%", {0xb3d1f0, 0x27507d}, NAN},
        {"less", {0xdbe9f7, 0x2b3d52}, NAN},         {"within noise", {0xe6e8eb, 0x363c44}, NAN},
        {"more", {0xfbdfd0, 0x54382e}, NAN},         {"+15%", {0xf7b99b, 0x80422a}, NAN},
        {"+50% or more", {0xf08c66, 0xa8441d}, NAN},
    };
    static const char *const differences[FW_CHANGE_LEVELS] = {
        "shrank", "", "", "no net change", "", "", "grew",
    };
    fw_legend_entry entry = entries[level];
    if (diff->comparison->is_difference)
        entry.name = differences[level];
    else if (level == FW_LEVEL_UNCHANGED && !diff->bars->knows_noise)
        entry.name = diff->bars->least_ratio > 0 ? "within 5%" : "no change";
    return entry;
}

const char *fw_absent_word(const fw_comparison *comparison)
{
    if (comparison->is_difference)
        return comparison->shown == FW_AFTER ? "shrunk" : "grown";
    return comparison->shown == FW_AFTER ? "removed" : "new";
}
