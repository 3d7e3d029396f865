#include "judge/rules.h"

#include "base/quantity.h"

#include <math.h>

#define DEFAULT_MIN_SHARE 1 /* percent */
/* The chance that noise fails a check, which is divided among its tests (Bonferroni). */
#define FALSE_ALARMS 0.005

static bool is_judged(const fw_rules *rules, fw_frame_id id)
{
    const fw_ledger *ledger = rules->ledger;
    return fw_profile_frame(ledger->selection->profile, id)->kind != FW_KIND_THREAD &&
           fw_ledger_reaches(ledger, fw_ledger_total(ledger, id), rules->min_share);
}

fw_rules fw_rules_of(const fw_ledger *ledger)
{
    const fw_options *options = ledger->selection->options;
    fw_rules rules = {
        .ledger = ledger,
        .max_increase = options->max_increase / 100,
        .min_share = (options->min_share < 0 ? DEFAULT_MIN_SHARE : options->min_share) / 100,
        .judges_total = !options->normalize,
    };
    for (fw_frame_id id = 1; id < ledger->frames; id++)
        rules.functions += is_judged(&rules, id);
    return rules;
}

bool fw_is_past_limit(const fw_rules *rules, fw_growth growth)
{
    return fw_exceeds(1 + growth.ratio, 1 + rules->max_increase);
}

bool fw_is_beyond_noise(const fw_rules *rules, double score)
{
    double tests = (double)(rules->functions + rules->judges_total);
    return isnan(score) || erfc(score / G_SQRT2) / 2 * tests < FALSE_ALARMS;
}

bool fw_tally_fails(const fw_rules *rules, const double *tally)
{
    if (!fw_ledger_reaches(rules->ledger, tally, rules->min_share))
        return false;
    fw_growth growth = fw_measure(&rules->ledger->yardstick, tally);
    return fw_is_past_limit(rules, growth) && fw_is_beyond_noise(rules, growth.score);
}

bool fw_function_fails(const fw_rules *rules, fw_frame_id id)
{
    return is_judged(rules, id) && fw_tally_fails(rules, fw_ledger_total(rules->ledger, id));
}

bool fw_total_fails(const fw_rules *rules)
{
    return rules->judges_total && fw_tally_fails(rules, rules->ledger->whole);
}
