#include "model/pairing.h"

#include "base/error.h"

/* "cpu (nanoseconds)", for a sum whose "cpu" counts samples. */
static char *name_with_unit(const fw_metric *metric)
{
    return g_strdup_printf("%s (%s)", metric->name, fw_metric_unit_word(metric));
}

char *fw_pairing_free_name(const fw_profile *sum, const fw_metric *metric)
{
    if (fw_profile_find_metric(sum, metric->name) == FW_NO_METRIC)
        return g_strdup(metric->name);
    g_autofree char *longer = name_with_unit(metric);
    return fw_profile_free_metric_name(sum, longer);
}

static int find_namesake(const fw_profile *profile, const fw_metric *metric)
{
    g_autofree char *longer = name_with_unit(metric);
    for (int column = 0; column < fw_profile_metric_count(profile); column++) {
        const fw_metric *other = fw_profile_metric(profile, column);
        g_autofree char *other_longer = name_with_unit(other);
        if (fw_metric_agrees(metric, other) &&
            (g_str_equal(other->name, metric->name) || g_str_equal(other->name, longer) ||
             g_str_equal(other_longer, metric->name)))
            return column;
    }
    return FW_NO_METRIC;
}

/*
 * Where `other` has the metric that `profile` has in `column`. A general name means the same in
 * both only if they are of one format; any format may have been converted to pprof.
 */
static int find_same(const fw_profile *profile, int column, const fw_profile *other)
{
    const fw_metric *metric = fw_profile_metric(profile, column);
    bool are_akin = g_str_equal(profile->format, other->format) ||
                    g_str_equal(profile->format, "pprof") || g_str_equal(other->format, "pprof");
    return are_akin || !fw_metric_is_general(metric) ? find_namesake(other, metric) : FW_NO_METRIC;
}

/* Either's default will do if both have it. Otherwise the two defaults must be alike. */
static bool pair_defaults(fw_pairing *pairing, const fw_profile *sum, const fw_profile *part)
{
    int in_part = find_same(sum, pairing->ours, part);
    int in_sum = find_same(part, pairing->theirs, sum);
    bool theirs_will_do = in_sum != FW_NO_METRIC && !fw_profile_metric(sum, in_sum)->is_partial;
    bool prefers_theirs = *sum->empty_default && !*part->empty_default;
    if (theirs_will_do && (prefers_theirs || in_part == FW_NO_METRIC))
        pairing->ours = in_sum;
    else if (in_part != FW_NO_METRIC)
        pairing->theirs = in_part;
    else
        return fw_metric_is_like(fw_profile_metric(sum, pairing->ours),
                                 fw_profile_metric(part, pairing->theirs));
    return true;
}

static bool refuse(const fw_profile *sum, const fw_metric *ours, const fw_metric *theirs,
                   fw_error **error)
{
    g_autofree char *title = fw_profile_title(sum);
    const char *earlier = *title ? title : "what was read before";
    if (fw_metric_agrees(ours, theirs))
        return fw_fail(error, FW_ERROR_INPUT,
                       "its metric '%s' cannot be added to '%s' of %s, which measures something "
                       "else; choose a --metric that all inputs have, or convert them to pprof, "
                       "which keeps each",
                       theirs->name, ours->name, earlier);
    return fw_fail(error, FW_ERROR_INPUT,
                   "its metric '%s' is in %s, which cannot be added to the %s of '%s' in %s; "
                   "choose a --metric that all inputs have, or give the --unit of a folded file",
                   theirs->name, fw_metric_unit_word(theirs), fw_metric_unit_word(ours), ours->name,
                   earlier);
}

typedef struct matching {
    const fw_profile *sum, *part;
    int *partners;
    bool *is_taken; /* for each column of `sum` */
} matching;

/* Their companions go together too, whatever those are called. */
static void pair(const matching *m, int ours, int theirs)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, 2 * sizeof(int));
    g_array_append_vals(pending, (int[]){ours, theirs}, 1);
    for (size_t at = 0; at < pending->len; at++) {
        ours = g_array_index(pending, int, 2 * at);
        theirs = g_array_index(pending, int, 2 * at + 1);
        if (ours == FW_NO_METRIC || theirs == FW_NO_METRIC || m->is_taken[ours] ||
            m->partners[theirs] != FW_NO_METRIC)
            continue;
        const fw_metric *a = fw_profile_metric(m->sum, ours);
        const fw_metric *b = fw_profile_metric(m->part, theirs);
        if (!fw_metric_agrees(a, b))
            continue;
        m->partners[theirs] = ours;
        m->is_taken[ours] = true;
        for (int i = 0; i < FW_COMPANION_COUNT; i++)
            g_array_append_vals(pending, ((int[]){a->companions[i], b->companions[i]}), 1);
    }
}

/* Two companions that are left belong to different metrics: samples of CPU and of wall time. */
static void pair_namesakes(const matching *m, bool of_companions)
{
    for (int theirs = 0; theirs < fw_profile_metric_count(m->part); theirs++) {
        int ours = find_namesake(m->sum, fw_profile_metric(m->part, theirs));
        if (ours == FW_NO_METRIC)
            continue;
        int companions =
            fw_profile_is_companion(m->sum, ours) + fw_profile_is_companion(m->part, theirs);
        if (companions == of_companions)
            pair(m, ours, theirs);
    }
}

static void find_partners(fw_pairing *pairing, const fw_profile *sum, const fw_profile *part)
{
    pairing->partners = g_new(int, fw_profile_metric_count(part));
    for (int column = 0; column < fw_profile_metric_count(part); column++)
        pairing->partners[column] = FW_NO_METRIC;
    g_autofree bool *is_taken = g_new0(bool, fw_profile_metric_count(sum));
    matching m = {sum, part, pairing->partners, is_taken};
    pair(&m, pairing->ours, pairing->theirs);
    pair_namesakes(&m, false);
    pair_namesakes(&m, true);
}

bool fw_pairing_find(fw_pairing *pairing, const fw_profile *sum, const fw_profile *part,
                     const fw_merge_settings *settings, fw_error **error)
{
    if (!fw_profile_choose_metric(sum, settings->metric, &pairing->ours, error) ||
        !fw_profile_choose_metric(part, settings->metric, &pairing->theirs, error))
        return false;

    const fw_metric *ours = fw_profile_metric(sum, pairing->ours);
    const fw_metric *theirs = fw_profile_metric(part, pairing->theirs);
    if (!(settings->metric ? fw_metric_agrees(ours, theirs) : pair_defaults(pairing, sum, part))) {
        if (settings->metric || !settings->lossless)
            return refuse(sum, ours, theirs, error);
        pairing->theirs = FW_NO_METRIC;
    }
    find_partners(pairing, sum, part);
    return true;
}

void fw_pairing_clear(fw_pairing *pairing)
{
    g_free(pairing->partners);
}
