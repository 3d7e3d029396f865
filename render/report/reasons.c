#include "report/reasons.h"

#include "base/printable.h"

#include <math.h>

static char *describe_percent(double ratio)
{
    return g_strconcat(fw_format_count(100 * ratio).text, "%", NULL);
}

/* Rounded as usual, growth that is close to the limit could seem to be on its other side. */
static fw_figure format_ratio(const fw_judgement *judgement, double ratio)
{
    double limit = judgement->max_increase;
    if (ratio <= 0 || ratio == limit || fabs(ratio - limit) > 0.005)
        return fw_format_change(ratio);
    fw_figure figure = {"+"};
    g_strlcat(figure.text, fw_format_share(ratio, 1, 2).text, sizeof figure.text);
    return figure;
}

fw_figure fw_format_side(const fw_selection *selection, fw_side side, double weight, double whole)
{
    if (selection->settings.normalize)
        return fw_format_share(weight, whole, 2);
    return fw_format_value(fw_round_mean(&selection->comparison, side, weight),
                           selection->metric.unit);
}

fw_figure fw_format_weight(const fw_judgement *judgement, fw_growth growth, fw_side side)
{
    const fw_ledger *ledger = judgement->ledger;
    return fw_format_side(ledger->selection, side, growth.weights[side],
                          ledger->whole[side] * judgement->noise.scales[side]);
}

/* Why growth past the limit does not fail, or "". */
static const char *doubt_of(const fw_judgement *judgement, fw_ruling ruling)
{
    if (ruling.fails || !fw_is_past_limit(judgement, ruling.growth.ratio))
        return "";
    return ruling.direction > 0 ? " but not net of the machine's drift" : " but within noise";
}

char *fw_describe_ruling(const fw_judgement *judgement, fw_ruling ruling, bool is_self)
{
    const fw_selection *selection = judgement->ledger->selection;
    fw_growth growth = ruling.growth;
    const char *label = selection->settings.normalize ? "of the total" : selection->metric.label;
    g_autofree char *after = g_strconcat(fw_format_weight(judgement, growth, FW_AFTER).text,
                                         *label ? " " : "", label, NULL);
    g_autofree char *limit = describe_percent(judgement->max_increase);
    if (isinf(growth.ratio))
        return g_strdup_printf(is_self ? "now has %s of its own%s" : "is new, with %s%s", after,
                               doubt_of(judgement, ruling));
    return g_strdup_printf("%s%s from %s to %s (%s), %s the limit of %s%s",
                           growth.ratio > 0 ? "grew" : "went", is_self ? " in self weight" : "",
                           fw_format_weight(judgement, growth, FW_BEFORE).text, after,
                           format_ratio(judgement, growth.ratio).text,
                           fw_is_past_limit(judgement, growth.ratio) ? "past" : "within", limit,
                           doubt_of(judgement, ruling));
}

char *fw_describe_budget(const fw_metric *metric, const fw_budget *budget)
{
    g_autofree char *spent = fw_metric_describe(metric, budget->spent);
    g_autofree char *limit = budget->given.is_percent ? describe_percent(budget->given.amount / 100)
                                                      : fw_metric_describe(metric, budget->limit);
    if (!budget->has_match)
        return g_strdup_printf("matches no function, and so is within its budget of %s", limit);
    return g_strdup_printf("takes %s (%s), %s its budget of %s", spent,
                           fw_format_share(budget->spent, budget->whole, 2).text,
                           budget->is_exceeded ? "over" : "within", limit);
}

static char *describe_need(const fw_power *power)
{
    if (isnan(power->runs))
        return g_strdup("no number of runs rules out all growth, so raise --max-increase");
    if (isnan(power->samples))
        return g_strdup_printf("about %s runs a side should tell",
                               fw_format_count(power->runs).text);
    if (power->runs > FW_MAX_RUNS)
        return g_strdup_printf("about %s samples a side should tell",
                               fw_format_count(power->samples).text);
    return g_strdup_printf("about %s runs a side, or %s samples, should tell",
                           fw_format_count(power->runs).text, fw_format_count(power->samples).text);
}

char *fw_describe_power(const fw_judgement *judgement, const fw_power *power)
{
    const fw_frame *frame = fw_profile_frame(judgement->ledger->selection->profile, power->where);
    g_autofree char *name = fw_excerpt(fw_slice_of(frame->name));
    g_autofree char *need = describe_need(power);
    return g_strdup_printf("could hide %s%% of the total in %s; %s",
                           fw_format_count(ceil(100 * power->could_hide)).text,
                           power->where == FW_ROOT_FRAME ? "many functions" : name, need);
}

static const struct {
    const char *name, *sentence;
} methods[] = {
    [FW_METHOD_LIMIT] = {"limit", "With one run a side and no sample counts, noise cannot be "
                                  "judged: the limit alone decides."},
    [FW_METHOD_FUNCTIONS] = {"functions",
                             "Noise was judged from how far the other functions moved."},
    [FW_METHOD_SAMPLES] = {"samples", "Noise was judged from sample counts, and from how far the "
                                      "other functions moved."},
    [FW_METHOD_RUNS] = {"runs", "Noise was judged from the spread between runs."},
};

char *fw_describe_ignored(const fw_judgement *judgement)
{
    if (!judgement->ledger->left_out.has_ignored)
        return NULL;
    g_autofree char *list = fw_pattern_list(judgement->ignore);
    return fw_printable_take(g_strdup_printf("Stacks that match %s are ignored.", list));
}

char *fw_describe_method(const fw_judgement *judgement)
{
    g_autofree char *share = describe_percent(judgement->min_share);
    g_autofree char *ignored = fw_describe_ignored(judgement);
    return g_strdup_printf("Tested %s function%s with at least %s of the total. %s%s%s",
                           fw_format_count((double)judgement->functions).text,
                           judgement->functions == 1 ? "" : "s", share,
                           methods[judgement->noise.method].sentence, ignored ? " " : "",
                           ignored ? ignored : "");
}

const char *fw_method_name(fw_method method)
{
    return methods[method].name;
}
