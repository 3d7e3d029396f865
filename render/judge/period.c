#include "judge/period.h"

#include <math.h>

/* A smaller divisor may be chance. */
#define LEAST_PERIOD 100
/* A round divisor may come of rounded figures. No one rounds to more than this, though. */
#define LEAST_ROUND_PERIOD 100000
/* Of a few figures, the divisor is as likely a multiple of the period. */
#define FEWEST_SAMPLES 100

static double common_divisor(double a, double b)
{
    while (b > 0) {
        double rest = fmod(a, b);
        a = b;
        b = rest;
    }
    return a;
}

double fw_find_period(const fw_selection *selection)
{
    const fw_comparison *c = &selection->comparison;
    const fw_tree *tree = &selection->profile->tree;
    double divisor = 0;
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++)
        for (fw_node_id node = 1; node < tree->count && divisor != 1; node++)
            divisor = common_divisor(tree->self[c->samples[side]][node], divisor);

    double least = fmod(divisor, 5) == 0 ? LEAST_ROUND_PERIOD : LEAST_PERIOD;
    double all = c->whole.samples[FW_BEFORE] + c->whole.samples[FW_AFTER];
    return divisor > least && all >= FEWEST_SAMPLES * divisor ? divisor : 1;
}
