#include "judge/counting.h"

#include "judge/statistics.h"

#include <math.h>

double fw_count_of(const fw_counting *counting, fw_change change, fw_side side)
{
    return counting->has_samples ? change.samples[side] / counting->period
                                 : change.weights[side] / counting->period * counting->runs[side];
}

double fw_count_weight(const fw_counting *counting, fw_change change, fw_side side)
{
    const fw_change sources[] = {change, counting->whole};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        double count = fw_count_of(counting, sources[i], side);
        if (count > 0 && sources[i].weights[side] > 0)
            return sources[i].weights[side] / count;
    }
    return 0;
}

/* With no change, the counts would fall to the two sides in inverse proportion to their weights. */
static double score_against(const fw_counting *counting, fw_change change, double ratio)
{
    double before = fw_count_weight(counting, change, FW_BEFORE) * ratio;
    double after = fw_count_weight(counting, change, FW_AFTER);
    double chance = before > 0 && after > 0 ? before / (before + after) : 0.5;
    double hits = fw_count_of(counting, change, FW_AFTER);
    double all = fw_count_of(counting, change, FW_BEFORE) + hits;
    return all > 0 ? fw_g_score(hits, all, chance) * sqrt(all / (all + counting->burst)) : 0;
}

double fw_counting_score(const fw_counting *counting, fw_change change)
{
    double net = score_against(counting, change, counting->drift);
    if (counting->drift == counting->unchanged)
        return net;
    return copysign(1, net) * score_against(counting, change, counting->unchanged) < 1 ? 0 : net;
}
