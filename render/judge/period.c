#include "judge/period.h"

#include <math.h>

/* A smaller divisor may be chance. */
#define LEAST_PERIOD 100
/* A round divisor may come of rounded figures. No one rounds to more than this, though. */
#define MOST_ROUNDING 100000

static double common_divisor(double a, double b)
{
    while (b > 0) {
        double rest = fmod(a, b);
        a = b;
        b = rest;
    }
    return a;
}

static bool is_round(double number)
{
    return fmod(number, pow(10, floor(log10(number)) - 1)) == 0;
}

/* Sampled stacks do. Rounded figures tend to stay as they were, or to move in step. */
static bool stacks_scatter(const fw_comparison *c, const fw_tree *tree)
{
    const unsigned fewest = 5;
    unsigned stacks = 0;
    unsigned different = 0;
    double last_ratio = 0;
    for (fw_node_id node = 1; node < tree->count; node++) {
        double before = tree->self[c->samples[FW_BEFORE]][node] / c->runs[FW_BEFORE];
        double after = tree->self[c->samples[FW_AFTER]][node] / c->runs[FW_AFTER];
        if (before == 0 && after == 0)
            continue;
        double ratio = fw_ratio(before, after);
        stacks++;
        different += ratio != 0 && fabs(ratio - last_ratio) > 1e-9;
        last_ratio = ratio;
    }
    return stacks >= fewest && 2 * different > stacks;
}

double fw_find_period(const fw_selection *selection)
{
    const fw_comparison *c = &selection->comparison;
    const fw_tree *tree = &selection->profile->tree;
    double divisor = 0;
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++)
        for (fw_node_id node = 1; node < tree->count && divisor != 1; node++)
            divisor = common_divisor(tree->self[c->samples[side]][node], divisor);
    if (divisor <= LEAST_PERIOD)
        return 1;

    /* Of a few figures, the divisor is as likely a multiple of the period. */
    double samples = (c->whole.samples[FW_BEFORE] + c->whole.samples[FW_AFTER]) / divisor;
    if (divisor > MOST_ROUNDING)
        return samples >= (is_round(divisor) ? 100 : 20) ? divisor : 1;
    bool may_be_rounding = fmod(divisor, 5) == 0 && (divisor < 1000 || !stacks_scatter(c, tree));
    return samples >= 100 && !may_be_rounding ? divisor : 1;
}
