#include "judge/bars.h"

#include <math.h>

#define HIGHEST_BAR 1000000
#define SLIGHT_RATIO 0.05
/* A box of a function that really changed need only lean the same way. */
#define LEANING_SCORE 1

/*
 * A function may be steadier than counting alone would make it, but its parts need not be. A box
 * may hold stacks that were left out, so those of a partial function can only go along.
 */
static fw_bar bar_of(fw_ruling ruling, bool is_partial)
{
    double bar = ruling.bar > 0 ? ruling.bar / MIN(ruling.growth.deviation, 1) : 0;
    bar = is_partial ? HIGHEST_BAR : MIN(bar, HIGHEST_BAR);
    return (fw_bar){(int)ceil(100 * bar), ruling.direction};
}

fw_bars *fw_bars_new(fw_pool *pool, const fw_judgement *judgement, const fw_comparison *comparison)
{
    const fw_ledger *ledger = judgement->ledger;
    fw_bars *bars =
        fw_pool_take(pool, g_malloc0(sizeof *bars + ledger->frames * sizeof *bars->of_frames));
    bars->comparison = comparison;
    bars->knows_noise = judgement->noise.method != FW_METHOD_LIMIT;
    bars->least_ratio = judgement->max_increase < SLIGHT_RATIO ? 0 : SLIGHT_RATIO;
    bars->counting = judgement->noise.counting;
    for (fw_frame_id id = 0; id < ledger->frames; id++) {
        fw_frame_id key = ledger->keys[id];
        fw_frame_bars *own = &bars->of_frames[id];
        own->total = bar_of(fw_rule_on_total(judgement, key), ledger->is_partial[key]);
        own->self = bar_of(fw_rule_on_self(judgement, key), ledger->is_partial[key]);
    }
    return bars;
}

bool fw_clears_bar(const fw_bars *bars, fw_change change, fw_frame_id frame, bool is_self)
{
    double ratio = fw_change_ratio(bars->comparison, change);
    int sign = (ratio > 0) - (ratio < 0);
    const fw_frame_bars *own = &bars->of_frames[frame];
    fw_bar bar = is_self ? own->self : own->total;
    if (sign == 0)
        return false;
    if (!bars->knows_noise)
        return fabs(ratio) + 1e-9 >= bars->least_ratio &&
               (bar.hundredths == 0 || sign == bar.direction);

    fw_change comparable = change;
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++)
        comparable.weights[side] = fw_change_scaled(bars->comparison, change, side);
    double score = sign * fw_counting_score(&bars->counting, comparable);
    return 100 * score >= bar.hundredths || (sign == bar.direction && score >= LEANING_SCORE);
}
