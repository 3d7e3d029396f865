/*
 * Each round starts from the failing function that fits the growth best, moves down to a callee
 * for as long as one is more to blame, and takes the stacks of the last one out. Functions that
 * fail by self weight in the stacks that are left come last.
 */
#include "judge/blame.h"

#include "base/quantity.h"
#include "judge/suspects.h"
#include "model/costs.h"

#include <math.h>

/* Each step adds up the tree of suspects anew. */
enum {
    MOST_ROUNDS = 20,
    MOST_STEPS = 8,
};

/* A caller is already known to fail, so a plain hint of growth in its own part keeps the blame. */
#define HINT_Z 2.0
/* How many times faster than the rest of its caller a part must grow to have a cause of its own. */
#define OUTPACING 1.5

typedef struct inquiry {
    const fw_judgement *judgement;
    const fw_noise *noise;
    const fw_suspects *suspects;
    const double *totals; /* of each suspect, in the stacks that are left */
    bool *is_open;        /* it still fails, and this round has not been through it */
} inquiry;

static const double *tally_at(const inquiry *q, const double *tallies, uint32_t suspect)
{
    return tallies + suspect * q->judgement->ledger->width;
}

static bool fails(const inquiry *q, const double *tally)
{
    return fw_rule_on_tally(q->judgement, q->noise, tally).fails;
}

static double gain_of(fw_growth growth)
{
    return growth.weights[FW_AFTER] - growth.expected;
}

/* Highest for the stacks that hold most of the growth and least else. */
static double fit_of(const inquiry *q, const double *tally)
{
    const fw_growth growth = fw_measure(q->noise, tally);
    double both = growth.expected + growth.weights[FW_AFTER];
    return both > 0 ? gain_of(growth) / sqrt(both) : 0;
}

/* Settles ties, as between the frames of a chain, whatever the order of input. */
static bool is_deeper(const inquiry *q, uint32_t one, uint32_t other)
{
    const fw_profile *profile = q->judgement->ledger->selection->profile;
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
    for (size_t i = 0; i < q->judgement->ledger->width; i++)
        rest[i] = fw_exceeds(whole[i], part[i]) ? whole[i] - part[i] : 0;
}

/* Whether the rest of `whole` shows no growth to speak of. */
static bool explains(const inquiry *q, const double *whole, const double *part)
{
    double rest[FW_TALLY_MOST];
    subtract(q, whole, part, rest);
    fw_growth growth = fw_measure(q->noise, rest);
    return !fw_is_past_limit(q->judgement, growth.net_ratio) ||
           (isnan(growth.score) ? !fails(q, rest) : growth.score < fw_growth_bar(growth, HINT_Z));
}

/* Whether `part` grew clearly faster than the rest; more calls of `whole` raise both alike. */
static bool outpaces(const inquiry *q, const double *whole, const double *part)
{
    double rest[FW_TALLY_MOST];
    subtract(q, whole, part, rest);
    if (!fw_ledger_reaches(q->judgement->ledger, rest, 0) ||
        fw_measure(q->noise, part).net_ratio <= OUTPACING * fw_measure(q->noise, rest).net_ratio)
        return false;

    /* A shift of shares shows best in the smaller one. */
    fw_noise shares = fw_noise_within(q->noise, whole);
    return fw_rule_on_tally(q->judgement, &shares, part).direction > 0 ||
           fw_rule_on_tally(q->judgement, &shares, rest).direction < 0;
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
        q->is_open[suspect] = fails(q, tally_at(q, q->totals, suspect));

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

/* Returns whether growth is left unexplained. */
static bool blame_totals(const fw_judgement *judgement, GArray *culprits)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_suspects *suspects = fw_suspects_new(pool, judgement);
    g_autofree bool *is_open = g_new0(bool, suspects->list->len);
    for (;;) {
        g_autofree double *totals = fw_suspects_below(suspects, FW_NO_SUSPECT);
        inquiry q = {judgement, &judgement->noise, suspects, totals, is_open};
        uint32_t suspect = find_culprit(&q);
        if (suspect == FW_NO_SUSPECT || culprits->len == MOST_ROUNDS)
            return suspect != FW_NO_SUSPECT;

        fw_culprit culprit = {fw_suspect_at(suspects, suspect)->function,
                              gain_of(fw_measure(q.noise, tally_at(&q, totals, suspect))), false};
        g_array_append_val(culprits, culprit);
        fw_suspects_drop(suspects, suspect);
    }
}

/* A self tally for each frame, of the stacks that hold no culprit. The caller frees the array. */
static double *tally_unblamed(const fw_ledger *ledger, const GArray *culprits)
{
    const fw_tree *tree = &ledger->selection->profile->tree;
    g_autofree bool *is_culprit = g_new0(bool, ledger->frames);
    for (unsigned i = 0; i < culprits->len; i++)
        is_culprit[g_array_index(culprits, fw_culprit, i).function] = true;
    for (fw_frame_id id = 1; id < ledger->frames; id++)
        is_culprit[id] = is_culprit[ledger->keys[id]];

    g_autofree bool *is_blamed = fw_nodes_with_any(tree, is_culprit);
    double *selves = g_new0(double, ledger->frames * ledger->width);
    for (size_t figure = 0; figure < ledger->width; figure++)
        for (fw_node_id node = 1; node < tree->count; node++)
            if (!is_blamed[node])
                selves[ledger->owners[node] * ledger->width + figure] +=
                    fw_ledger_figure(ledger, figure, node);
    return selves;
}

static void blame_selves(const fw_judgement *judgement, GArray *culprits)
{
    const fw_ledger *ledger = judgement->ledger;
    g_autofree double *selves = NULL;
    for (fw_frame_id id = 1; id < ledger->frames; id++) {
        if (!fw_rule_on_self(judgement, id).fails)
            continue;
        selves = selves ? selves : tally_unblamed(ledger, culprits);
        fw_ruling left =
            fw_rule_on_tally(judgement, &judgement->noise, selves + id * ledger->width);
        if (left.fails)
            g_array_append_vals(culprits, &(fw_culprit){id, gain_of(left.growth), true}, 1);
    }
}

GArray *fw_blame(const fw_judgement *judgement, bool *has_more)
{
    GArray *culprits = g_array_new(FALSE, FALSE, sizeof(fw_culprit));
    *has_more = blame_totals(judgement, culprits);
    if (!*has_more)
        blame_selves(judgement, culprits);
    g_array_sort(culprits, by_growth);
    *has_more |= culprits->len > MOST_ROUNDS;
    return g_array_set_size(culprits, MIN(culprits->len, MOST_ROUNDS));
}
