#include "judge/judgement.h"

#include "base/quantity.h"
#include "judge/statistics.h"

#include <math.h>

/* A runtime's bursts have about three times the variance of other work. */
#define BURSTY_DEVIATION 1.73
/* The most that a function's weight adds to its part of the false alarms. */
#define LARGEST_PART 0.25

fw_judgement *fw_judgement_new(fw_pool *pool, const fw_selection *selection,
                               const fw_judge_settings *settings, fw_error **error)
{
    fw_ledger *ledger = fw_ledger_new(pool, selection, settings, error);
    if (!ledger)
        return NULL;
    fw_judgement *judgement =
        FW_POOL_NEW(pool, fw_judgement, .ledger = ledger, .noise = fw_noise_of(ledger),
                    .ignore = settings->ignore, .max_increase = settings->max_increase / 100,
                    .min_share = fw_least_judged_share(settings), .rivals = settings->rivals,
                    .judges_total = !selection->settings.normalize);
    for (fw_frame_id id = 1; id < ledger->frames; id++)
        judgement->functions +=
            fw_profile_frame(selection->profile, id)->kind != FW_KIND_THREAD &&
            fw_ledger_reaches(ledger, fw_ledger_total(ledger, id), judgement->min_share);
    return judgement;
}

bool fw_is_past_limit(const fw_judgement *judgement, double ratio)
{
    return fw_exceeds(1 + ratio, 1 + judgement->max_increase);
}

/* The chance that noise alone fails a check. One run a side must allow more to find anything. */
static double false_alarms(const fw_noise *noise)
{
    return noise->is_steady ? 0.01 : noise->method == FW_METHOD_RUNS ? 0.005 : 0.05;
}

/* A weighted Bonferroni test: half of that chance is divided evenly, and half by weight. */
static double critical_z(const fw_judgement *judgement, const double *tally)
{
    const double *whole = judgement->ledger->whole;
    double share = 0;
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++)
        share += whole[side] > 0 ? tally[side] / whole[side] / FW_SIDES : 0;
    double part = (1 / (double)(judgement->functions + 1) + MIN(share, LARGEST_PART)) / 2;
    return fw_normal_quantile(false_alarms(&judgement->noise) * part / (judgement->rivals + 1));
}

static int sign_of(double number)
{
    return (number > 0) - (number < 0);
}

/* A change must show both as it was measured and net of drift, since either may mislead. */
static fw_ruling rule(const fw_judgement *judgement, fw_growth growth, const double *tally)
{
    fw_ruling ruling = {growth, NAN, sign_of(growth.ratio), false};
    if (!isnan(growth.score)) {
        ruling.bar = fw_growth_bar(growth, critical_z(judgement, tally));
        ruling.direction = ruling.direction * growth.score >= ruling.bar ? ruling.direction : 0;
    }
    ruling.fails = ruling.direction > 0 &&
                   fw_is_past_limit(judgement, MIN(growth.ratio, growth.net_ratio)) &&
                   fw_ledger_reaches(judgement->ledger, tally, judgement->min_share);
    return ruling;
}

fw_ruling fw_rule_on_tally(const fw_judgement *judgement, const fw_noise *noise,
                           const double *tally)
{
    return rule(judgement, fw_measure(noise, tally), tally);
}

static fw_ruling rule_on_function(const fw_judgement *judgement, fw_frame_id key,
                                  const double *tally)
{
    const fw_frame *frame = fw_profile_frame(judgement->ledger->selection->profile, key);
    fw_growth growth = fw_measure(&judgement->noise, tally);
    if (fw_is_bursty(frame) && !judgement->noise.is_steady)
        growth.deviation *= BURSTY_DEVIATION;
    fw_ruling ruling = rule(judgement, growth, tally);
    ruling.fails &= key == FW_ROOT_FRAME ? judgement->judges_total : frame->kind != FW_KIND_THREAD;
    return ruling;
}

fw_ruling fw_rule_on_total(const fw_judgement *judgement, fw_frame_id key)
{
    return rule_on_function(judgement, key, fw_ledger_total(judgement->ledger, key));
}

static bool is_compiled_ahead(fw_kind kind)
{
    return kind == FW_KIND_NATIVE || kind == FW_KIND_KERNEL || kind == FW_KIND_CPP;
}

/*
 * A JIT compiler inlines a callee in one run and not in the next, which moves self weight and
 * leaves the total as it was. So in noisy recordings the total must have followed half of the way.
 */
fw_ruling fw_rule_on_self(const fw_judgement *judgement, fw_frame_id key)
{
    const fw_noise *noise = &judgement->noise;
    const double *self = fw_ledger_self(judgement->ledger, key);
    const double *total = fw_ledger_total(judgement->ledger, key);
    fw_ruling ruling = rule_on_function(judgement, key, self);
    double gain = self[FW_AFTER] - self[FW_BEFORE] * noise->counting.drift;
    double total_gain = total[FW_AFTER] - total[FW_BEFORE] * noise->counting.drift;
    fw_kind kind = fw_profile_frame(judgement->ledger->selection->profile, key)->kind;
    if (noise->counting.burst > 0 && !is_compiled_ahead(kind) &&
        ruling.direction * (total_gain - gain / 2) < 0)
        return (fw_ruling){.growth = ruling.growth, .bar = INFINITY};
    return ruling;
}
