#include "trend/curves.h"

#include "judge/noise.h"
#include "judge/statistics.h"

#include <math.h>

enum {
    /* Of the functions that tell the machine's speed. Among fewer, most may be ones that changed.
     */
    FEWEST_WITNESSES = 4,
    MOST_WITNESSES = 50,
};

static void fill_rows(fw_curves *curves)
{
    unsigned count = curves->builds->len;
    double least = fw_least_judged_share(&curves->history->judge);
    for (int pass = 0; pass < 2; pass++) { /* first which are heavy, then their weights */
        for (unsigned at = 0; at < count; at++) {
            const fw_build *build = fw_curves_build(curves, at);
            for (unsigned i = 0; i < build->costs->len; i++) {
                fw_function_cost entry = g_array_index(build->costs, fw_function_cost, i);
                double **row = &curves->rows[entry.function];
                if (pass == 0 && !*row &&
                    entry.cost.total * build->runs->len >= least * build->total)
                    *row = FW_POOL_ZEROS(curves->pool, double, 2 * (size_t)count);
                if (pass == 1 && *row) {
                    (*row)[at] += entry.cost.total;
                    (*row)[count + at] += entry.cost.self;
                }
            }
        }
    }
}

typedef struct witness {
    const double *selves;
    double usual;
} witness;

static int heaviest_first(gconstpointer left, gconstpointer right)
{
    const witness *a = left;
    const witness *b = right;
    return (a->usual < b->usual) - (a->usual > b->usual);
}

static double median_of(const double *values, unsigned count)
{
    g_autofree fw_weighted *items = g_new(fw_weighted, count);
    for (unsigned i = 0; i < count; i++)
        items[i] = (fw_weighted){values[i], 1};
    return fw_weighted_median(items, count);
}

/* Those that have self weight in nearly every build. */
static GArray *list_witnesses(const fw_curves *curves)
{
    const fw_frames *functions = &curves->history->functions;
    unsigned count = curves->builds->len;
    GArray *witnesses = g_array_new(FALSE, FALSE, sizeof(witness));
    for (fw_frame_id id = 1; id < fw_frames_count(functions); id++) {
        if (!curves->rows[id] || fw_is_bursty(fw_frames_get(functions, id)))
            continue;
        const double *selves = curves->rows[id] + count;
        unsigned absences = 0;
        for (unsigned at = 0; at < count; at++)
            absences += selves[at] == 0;
        if (10 * absences <= count)
            g_array_append_vals(witnesses, &(witness){selves, median_of(selves, count)}, 1);
    }
    g_array_sort(witnesses, heaviest_first);
    return g_array_set_size(witnesses, MIN(witnesses->len, MOST_WITNESSES));
}

/* Size factors as in a check, as weighted medians. No function weighs more than the third. */
static double *find_speeds(const fw_curves *curves)
{
    const fw_history *history = curves->history;
    unsigned count = curves->builds->len;
    g_autoptr(GArray) list = list_witnesses(curves);
    const witness *witnesses = (const witness *)list->data;
    bool compares_shares = history->select.normalize;
    if (!compares_shares && (list->len < FEWEST_WITNESSES || !fw_is_timed(&history->metric)))
        return NULL;

    double *speeds = FW_POOL_ZEROS(curves->pool, double, count);
    for (unsigned at = 0; at < count; at++) {
        fw_weighted ratios[MOST_WITNESSES];
        for (unsigned i = 0; !compares_shares && i < list->len; i++)
            ratios[i] = (fw_weighted){witnesses[i].selves[at] / witnesses[i].usual,
                                      sqrt(MIN(witnesses[i].usual, witnesses[2].usual))};
        speeds[at] =
            compares_shares ? curves->total->values[at] : fw_weighted_median(ratios, list->len);
    }
    double usual = median_of(speeds, count);
    for (unsigned at = 0; at < count; at++)
        speeds[at] = speeds[at] > 0 && usual > 0 ? speeds[at] / usual : 1;
    return speeds;
}

static fw_curve *fit(const fw_curves *curves, fw_curve curve)
{
    curve.count = curves->builds->len;
    fw_curve *kept = fw_pool_take(curves->pool, g_memdup2(&curve, sizeof curve));
    fw_curve_fit(curves->pool, kept, curves->grain, curves->history->judge.max_increase / 100);
    return kept;
}

fw_curve *fw_curves_fit(const fw_curves *curves, fw_frame_id function, bool is_self, bool is_net)
{
    unsigned count = curves->builds->len;
    const double *row = curves->rows[function] + (is_self ? count : 0);
    double *values = FW_POOL_ZEROS(curves->pool, double, count);
    is_net &= curves->speeds != NULL;
    for (unsigned at = 0; at < count; at++)
        values[at] = is_net ? row[at] / curves->speeds[at] : row[at];
    return fit(curves, (fw_curve){function, is_self, is_net, .values = values});
}

fw_curves fw_curves_new(fw_pool *pool, const fw_history *history)
{
    fw_curves curves = {pool, history, fw_pool_array(pool, sizeof(unsigned)),
                        .rows =
                            FW_POOL_ZEROS(pool, double *, fw_frames_count(&history->functions))};
    double *totals = FW_POOL_ZEROS(pool, double, history->builds->len);
    double weight = 0;
    double samples = 0;
    for (unsigned i = 0; i < history->builds->len; i++) {
        const fw_build *build = fw_history_build(history, i);
        totals[curves.builds->len] = build->total;
        g_array_append_vals(curves.builds, &i, build->runs->len > 0);
        weight += build->total;
        samples += build->samples;
    }
    curves.grain = samples > 0 ? weight / samples : 0;
    curves.total = fit(&curves, (fw_curve){.values = totals});
    fill_rows(&curves);
    curves.speeds = find_speeds(&curves);
    return curves;
}
