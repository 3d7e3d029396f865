/* A test of non-inferiority: the upper end of a one-sided 95% interval must be within the limit. */
#include "judge/power.h"

#include "judge/period.h"
#include "judge/statistics.h"

#include <math.h>

#define Z_95 1.645
#define Z_80 0.842
/* Fewer cannot show the spread between runs. */
#define FEWEST_RUNS 3

/* Both are shares of the total before. */
typedef struct interval {
    double gain, margin;
} interval;

static interval of_function(const fw_judgement *judgement, const double *tally)
{
    const fw_noise *noise = &judgement->noise;
    double whole = judgement->ledger->whole[FW_BEFORE] * noise->counting.drift;
    return (interval){(tally[FW_AFTER] - tally[FW_BEFORE] * noise->counting.drift) / whole,
                      fw_growth_margin(noise, tally, Z_95) / whole};
}

/* The totals as they were measured, since size factors take evenly spread growth for drift. */
static interval of_total(const fw_judgement *judgement)
{
    const fw_counting *counting = &judgement->noise.counting;
    const double *whole = judgement->ledger->whole;
    double totals[FW_MOST_RUNS] = {0};
    for (int run = 0; run < fw_noise_runs(&judgement->noise); run++)
        totals[run] = whole[FW_TALLY_RUNS + run] / whole[FW_BEFORE];
    fw_two_samples pooled = fw_pool_samples(totals, counting->runs);

    double variance = 0;
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++)
        variance +=
            pow(pooled.means[side], 2) / MAX(fw_count_of(counting, counting->whole, side), 1);
    double counted = fw_noise_is_exact(&judgement->noise) ? 0 : Z_95 * sqrt(variance);
    double between = pooled.freedom > 0
                         ? fw_t_of_z(Z_95, pooled.freedom) * sqrt(pooled.variance) * pooled.spread
                         : 0;
    return (interval){pooled.means[FW_AFTER] - pooled.means[FW_BEFORE], MAX(counted, between)};
}

static interval find_widest(const fw_judgement *judgement, fw_frame_id *where)
{
    const fw_ledger *ledger = judgement->ledger;
    interval widest = judgement->judges_total ? of_total(judgement) : (interval){0, 0};
    for (fw_frame_id id = 1; id < ledger->frames; id++) {
        const double *total = fw_ledger_total(ledger, id);
        if (!fw_ledger_reaches(ledger, total, judgement->min_share))
            continue;
        interval own = of_function(judgement, total);
        if (own.gain + own.margin > widest.gain + widest.margin + 1e-9) {
            widest = own;
            /* What every stack passes through is no place to look. */
            *where = total[FW_AFTER] < 0.9 * ledger->whole[FW_AFTER] ? id : FW_ROOT_FRAME;
        }
    }
    return widest;
}

/*
 * A margin narrows with the root of the runs. It must fit, four times in five, between the limit
 * and the gain that is already certain. A gain close to the limit may never be settled.
 */
static void plan_runs(fw_power *power, const fw_judgement *judgement, interval seen)
{
    const fw_comparison *c = &judgement->ledger->selection->comparison;
    double limit = judgement->max_increase;
    double runs = MIN(c->runs[FW_BEFORE], c->runs[FW_AFTER]);
    double room = MAX(fabs(limit - MAX(seen.gain - seen.margin, 0)), limit / 2);
    double needed = ceil(runs * pow(seen.margin * (Z_95 + Z_80) / Z_95 / room, 2));
    if (limit == 0 || !isfinite(needed))
        return;
    power->runs = MAX(needed, MAX(runs + 1, FEWEST_RUNS));
    if (fw_comparison_has_samples(c))
        power->samples = ceil(power->runs * judgement->ledger->whole[FW_TALLY_SAMPLES + FW_BEFORE] /
                              c->runs[FW_BEFORE] / fw_find_period(judgement->ledger->selection));
}

fw_power fw_power_of(const fw_judgement *judgement)
{
    const fw_noise *noise = &judgement->noise;
    fw_power power = {true, NAN, FW_ROOT_FRAME, NAN, NAN};
    if (noise->method == FW_METHOD_LIMIT || judgement->ledger->whole[FW_BEFORE] <= 0)
        return power;

    interval widest = find_widest(judgement, &power.where);
    power.could_hide = MAX(widest.gain + widest.margin, 0);
    power.is_conclusive = !fw_is_past_limit(judgement, power.could_hide);
    if (!power.is_conclusive)
        plan_runs(&power, judgement, widest);
    return power;
}
