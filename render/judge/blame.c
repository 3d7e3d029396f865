/*
 * Each round starts from the failing function that fits the growth best, moves down to a callee
 * for as long as one is more to blame, and takes the stacks of the last one out.
 */
#include "judge/blame.h"

#include "base/quantity.h"
#include "judge/suspects.h"

#include <math.h>

/* Each step adds up the tree of suspects anew. */
enum {
    MOST_ROUNDS = 20,
    MOST_STEPS = 8,
};

/* A caller is already known to fail, so a plain hint of growth in its own part keeps the blame. */
#define HINT_SCORE 2.0
/* How many times faster than the rest of its caller a part must grow to have a cause of its own. */
#define OUTPACING 1.5

typedef struct inquiry {
    const fw_rules *rules;
    const fw_yardstick *yardstick;
    const fw_suspects *suspects;
    const double *totals; /* of each suspect, in the stacks that are left */
    bool *is_open;        /* it still fails, and this round has not been through it */
} inquiry;

static const double *tally_at(const inquiry *q, const double *tallies, uint32_t suspect)
{
    return tallies + suspect * q->yardstick->width;
}

/* Highest for the stacks that hold most of the growth and least else. */
static double fit_of(const inquiry *q, const double *tally)
{
    const fw_growth growth = fw_measure(q->yardstick, tally);
    double both = growth.weights[FW_BEFORE] + growth.weights[FW_AFTER];
    return both > 0 ? (growth.weights[FW_AFTER] - growth.weights[FW_BEFORE]) / sqrt(both) : 0;
}

/* Settles ties, as between the frames of a chain, whatever the order of input. */
static bool is_deeper(const inquiry *q, uint32_t one, uint32_t other)
{
    const fw_profile *profile = q->rules->ledger->selection->profile;
    const fw_suspect *a = fw_suspect_at(q->suspects, one);
    const fw_suspect *b = fw_suspect_at(q->suspects, other);
    if (a->depth != b->depth)
        return a->depth > b->depth;
    return fw_frame_compare(fw_profile_frame(profile, a->function),
                            fw_profile_frame(profile, b->function)) < 0;
}

/* Of the suspects whose flag is set; FW_NO_SUSPECT if none grew. */
static uint32_t find_best(const inquiry *q, const double *tallies, const bool *flags)
{
    uint32_t best = FW_NO_SUSPECT;
    double best_fit = 0;
    for (uint32_t suspect = 1; suspect < q->suspects->list->len; suspect++) {
        double fit = flags[suspect] ? fit_of(q, tally_at(q, tallies, suspect)) : 0;
        if (fit > best_fit || (fit > 0 && fit == best_fit && is_deeper(q, suspect, best))) {
            best = suspect;
            best_fit = fit;
        }
    }
    return best;
}

static void subtract(const inquiry *q, const double *whole, const double *part, double *rest)
{
    for (size_t i = 0; i < q->yardstick->width; i++)
        rest[i] = fw_exceeds(whole[i], part[i]) ? whole[i] - part[i] : 0;
}

/* Whether the rest of `whole` shows no growth to speak of. */
static bool explains(const inquiry *q, const double *whole, const double *part)
{
    double rest[FW_TALLY_MOST];
    subtract(q, whole, part, rest);
    fw_growth growth = fw_measure(q->yardstick, rest);
    return !fw_is_past_limit(q->rules, growth) ||
           (isnan(growth.score) ? !fw_tally_fails(q->rules, rest) : growth.score < HINT_SCORE);
}

/* Whether `part` grew clearly faster than the rest; more calls of `whole` raise both alike. */
static bool outpaces(const inquiry *q, const double *whole, const double *part)
{
    double rest[FW_TALLY_MOST];
    subtract(q, whole, part, rest);
    if (!fw_ledger_reaches(q->rules->ledger, rest, 0) ||
        fw_measure(q->yardstick, part).ratio <= OUTPACING * fw_measure(q->yardstick, rest).ratio)
        return false;

    /* A shift of shares shows best in the smaller one. */
    fw_yardstick shares = fw_yardstick_within(q->yardstick, whole);
    return fw_is_beyond_noise(q->rules, fw_measure(&shares, part).score) ||
           fw_is_beyond_noise(q->rules, -fw_measure(&shares, rest).score);
}

/* The callee, direct or not, that takes the blame from `caller`; or FW_NO_SUSPECT. */
static uint32_t find_callee(const inquiry *q, uint32_t caller)
{
    const double *whole = tally_at(q, q->totals, caller);
    g_autofree double *parts = fw_suspects_below(q->suspects, caller);
    g_autofree bool *is_apart = g_new0(bool, q->suspects->list->len);
    for (uint32_t suspect = 1; suspect < q->suspects->list->len; suspect++) {
        const double *part = tally_at(q, parts, suspect);
        /* What grew here but not under its other callers is being called more from here. */
        is_apart[suspect] = q->is_open[suspect] && part[FW_AFTER] > 0 &&
                            (explains(q, whole, part) || outpaces(q, whole, part)) &&
                            !outpaces(q, tally_at(q, q->totals, suspect), part);
    }
    uint32_t callee = find_best(q, parts, is_apart);
    if (callee != FW_NO_SUSPECT)
        return callee;

    /* Several that grew can hide behind each other. */
    double together[FW_TALLY_MOST];
    fw_suspects_any_below(q->suspects, caller, q->is_open, together);
    return outpaces(q, whole, together) ? find_best(q, parts, q->is_open) : FW_NO_SUSPECT;
}

static uint32_t find_culprit(const inquiry *q)
{
    for (uint32_t suspect = 1; suspect < q->suspects->list->len; suspect++)
        q->is_open[suspect] = fw_tally_fails(q->rules, tally_at(q, q->totals, suspect));

    uint32_t culprit = find_best(q, q->totals, q->is_open);
    for (int step = 0; culprit != FW_NO_SUSPECT && step < MOST_STEPS; step++) {
        q->is_open[culprit] = false;
        uint32_t callee = find_callee(q, culprit);
        if (callee == FW_NO_SUSPECT)
            break;
        culprit = callee;
    }
    return culprit;
}

static int by_growth(gconstpointer left, gconstpointer right)
{
    const fw_culprit *a = left;
    const fw_culprit *b = right;
    return (a->growth < b->growth) - (a->growth > b->growth);
}

GArray *fw_blame(const fw_rules *rules, bool *has_more)
{
    g_autoptr(fw_suspects) suspects = fw_suspects_new(rules);
    g_autofree bool *is_open = g_new0(bool, suspects->list->len);
    GArray *culprits = g_array_new(FALSE, FALSE, sizeof(fw_culprit));
    for (;;) {
        g_autofree double *totals = fw_suspects_below(suspects, FW_NO_SUSPECT);
        inquiry q = {rules, &rules->ledger->yardstick, suspects, totals, is_open};
        uint32_t suspect = find_culprit(&q);
        *has_more = suspect != FW_NO_SUSPECT;
        if (!*has_more || culprits->len == MOST_ROUNDS)
            break;

        fw_growth growth = fw_measure(q.yardstick, tally_at(&q, totals, suspect));
        fw_culprit culprit = {fw_suspect_at(suspects, suspect)->function,
                              growth.weights[FW_AFTER] - growth.weights[FW_BEFORE]};
        g_array_append_val(culprits, culprit);
        fw_suspects_drop(suspects, suspect);
    }
    g_array_sort(culprits, by_growth);
    return culprits;
}
