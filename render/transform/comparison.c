#include "transform/comparison.h"

#include <math.h>

/* A folded file's numbers pass for samples, but no sample comes in fractions. */
static bool is_whole(const fw_tree *tree, int column)
{
    bool is_so = column != FW_NO_METRIC;
    for (fw_node_id node = 1; is_so && node < tree->count; node++)
        is_so = tree->self[column][node] == floor(tree->self[column][node]);
    return is_so;
}

/* Without the root's own weight, which is the padding of --total. */
static double total_of(const fw_tree *tree, int column)
{
    return column == FW_NO_METRIC ? 0 : fw_tree_total(tree, column) - tree->self[column][FW_ROOT];
}

static void weigh_samples(fw_comparison *c, const fw_profile *profile, bool normalizes)
{
    double wholes[FW_SIDES];
    double scales[FW_SIDES];
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        scales[side] = fw_profile_metric(profile, c->weights[side])->interval / c->runs[side];
        wholes[side] = c->whole.samples[side] * scales[side];
    }
    fw_side other = fw_other_side(c->shown);
    if (scales[FW_BEFORE] == 0 || scales[FW_AFTER] == 0)
        return;
    if (normalizes && wholes[c->shown] > 0 && wholes[other] > 0)
        scales[other] *= wholes[c->shown] / wholes[other];
    memcpy(c->sample_scales, scales, sizeof scales);
}

fw_comparison fw_compare(const fw_profile *profile, int column, const fw_select_settings *settings)
{
    fw_side shown = settings->negate ? FW_BEFORE : FW_AFTER;
    fw_side other = fw_other_side(shown);
    fw_comparison c = {.shown = shown, .scales = {1, 1}};
    c.weights[shown] = column;
    c.weights[other] = fw_profile_metric(profile, column)->companions[FW_COMPANION_BEFORE];
    c.is_difference = fw_profile_metric(profile, column)->is_difference;

    bool has_samples = !c.is_difference; /* noise follows the counts that were subtracted */
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++)
        has_samples &= is_whole(&profile->tree, fw_profile_samples(profile, c.weights[side]));
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        c.samples[side] = has_samples ? fw_profile_samples(profile, c.weights[side]) : FW_NO_METRIC;
        c.runs[side] = MAX(fw_profile_metric(profile, c.weights[side])->runs, 1);
        c.whole.weights[side] = total_of(&profile->tree, c.weights[side]);
        c.whole.samples[side] = total_of(&profile->tree, c.samples[side]);
    }
    if (settings->normalize && c.whole.weights[shown] > 0 && c.whole.weights[other] > 0)
        c.scales[other] = c.whole.weights[shown] / c.whole.weights[other];
    if (has_samples)
        weigh_samples(&c, profile, settings->normalize);
    return c;
}

double fw_round_mean(const fw_comparison *comparison, fw_side side, double weight)
{
    return comparison->runs[side] > 1 && weight >= 10 ? round(weight) : weight;
}

double fw_ratio(double before, double after)
{
    const double rounding = 1e-9; /* of scaling, and of sums in another order */
    if (fabs(after - before) <= rounding * before)
        return 0;
    return before > 0 ? (after - before) / before : INFINITY;
}

double fw_change_ratio(const fw_comparison *comparison, fw_change change)
{
    return fw_ratio(fw_change_scaled(comparison, change, FW_BEFORE),
                    fw_change_scaled(comparison, change, FW_AFTER));
}

char *fw_describe_difference(const fw_metric *metric, fw_change change)
{
    g_autofree char *grew = fw_metric_describe(metric, change.weights[FW_AFTER]);
    g_autofree char *shrank = fw_metric_describe(metric, change.weights[FW_BEFORE]);
    if (change.weights[FW_AFTER] == 0)
        return change.weights[FW_BEFORE] == 0 ? g_strdup("no change")
                                              : g_strconcat("shrank by ", shrank, NULL);
    return change.weights[FW_BEFORE] == 0
               ? g_strconcat("grew by ", grew, NULL)
               : g_strconcat("grew by ", grew, ", shrank by ", shrank, NULL);
}

fw_figure fw_format_difference(fw_unit unit, double shrank, double grew)
{
    const char *sign = grew > shrank ? "+" : grew < shrank ? "-" : "";
    fw_figure figure;
    g_snprintf(figure.text, sizeof figure.text, "%s%s", sign,
               fw_format_value(fabs(grew - shrank), unit).text);
    return figure;
}

fw_figure fw_format_change(double ratio)
{
    if (ratio == -1 || isinf(100 * ratio))
        return ratio < 0 ? (fw_figure){"removed"} : (fw_figure){"new"};
    /* What is still there never reads as -100%. */
    double percent = ratio < 0 ? MIN(-100 * ratio, 99) : 100 * ratio;
    double shown = percent < 9.95 ? round(10 * percent) / 10 : round(percent);
    fw_figure figure = {"0%"};
    if (shown > 0)
        g_snprintf(figure.text, sizeof figure.text, "%c%s%%", ratio < 0 ? '-' : '+',
                   fw_format_count(shown).text);
    return figure;
}

fw_figure fw_format_self_change(double ratio)
{
    if (ratio == -1 || isinf(ratio))
        return ratio < 0 ? (fw_figure){"-100%"} : (fw_figure){"from 0"};
    return fw_format_change(ratio);
}
