#include "model/run.h"

#include "base/error.h"

static double total_of(const fw_run *run)
{
    return fw_tree_total(&run->profile->tree, run->column);
}

/* Two profilers may be compared, so each one's name for CPU time will do. */
static bool is_comparable(const fw_metric *a, const fw_metric *b)
{
    return fw_metric_is_like(a, b) || (fw_metric_is_cpu_time(a) && fw_metric_is_cpu_time(b));
}

/* Its namesake; else the run's own choice, or the samples of that, unless they are allocations. */
static int find_partner(const fw_run *run, const fw_metric *wanted, bool is_named)
{
    const int candidates[] = {
        is_named ? FW_NO_METRIC : fw_profile_find_metric(run->profile, wanted->name),
        run->column,
        is_named || fw_run_metric(run)->unit == FW_UNIT_BYTES ? FW_NO_METRIC : fw_run_samples(run),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++)
        if (candidates[i] != FW_NO_METRIC &&
            (is_named ? fw_metric_agrees
                      : is_comparable)(wanted, fw_profile_metric(run->profile, candidates[i])))
            return candidates[i];
    return FW_NO_METRIC;
}

bool fw_metric_is_bare_count(const fw_metric *metric, const fw_profile *profile)
{
    return metric->unit == FW_UNIT_COUNT && (g_str_has_prefix(profile->format, "folded") ||
                                             g_str_equal(profile->format, "speedscope"));
}

/* Whether `total` is nearer to the run's own weight than to the number of samples behind that. */
static bool is_nearer_weight(const fw_run *run, double total)
{
    double samples = fw_tree_total(&run->profile->tree, fw_run_samples(run));
    return total_of(run) > 10 * samples && total / total_of(run) > samples / total;
}

/* A bare count may be any other count, but is no time or size until --unit says so. */
static int follow(const fw_run *run, const fw_run *leader, bool is_named)
{
    int partner = find_partner(run, fw_run_metric(leader), is_named);
    bool is_doubtful =
        partner == FW_NO_METRIC || (partner != run->column && partner == fw_run_samples(run) &&
                                    is_nearer_weight(run, total_of(leader)));
    if (!is_doubtful || !fw_run_is_bare_count(leader))
        return partner;
    return fw_run_metric(run)->unit == FW_UNIT_COUNT ? run->column : FW_NO_METRIC;
}

/* Returns a run that has no partner for the leader's metric; or else gives each its partner. */
static const fw_run *try_metric(fw_run *runs, size_t count, fw_run leader, bool is_named)
{
    const fw_metric *specific = NULL; /* a general leader must not bring unlike runs together */
    for (size_t i = 0; i < count; i++) {
        int column = follow(&runs[i], &leader, is_named);
        if (column == FW_NO_METRIC)
            return &runs[i];
        const fw_metric *metric = fw_profile_metric(runs[i].profile, column);
        if (is_named || fw_metric_is_general(metric))
            continue;
        if (specific && !is_comparable(specific, metric))
            return &runs[i];
        specific = metric;
    }
    for (size_t i = 0; i < count; i++)
        runs[i].column = follow(&runs[i], &leader, is_named);
    return NULL;
}

char *fw_run_title(const fw_run *run)
{
    char *title = fw_profile_title(run->profile);
    if (*title)
        return title;
    g_free(title);
    return g_strdup(run->series);
}

static bool check_run(fw_run *run, const fw_merge_settings *settings, fw_error **error)
{
    if (!fw_error_forward(run->profile->error, error))
        return false;
    if (run->profile->metrics->len == 0)
        return fw_fail(error, FW_ERROR_INPUT, "a profile has no stacks; read or add some first");
    if (!fw_profile_choose_metric(run->profile, settings->metric, &run->column, error))
        return false;
    g_autofree char *title = fw_run_title(run);
    if (total_of(run) == 0 && fw_metric_unread(fw_run_metric(run)) == 0 &&
        fw_run_metric(run)->role != FW_ROLE_SIGNED)
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: all of '%s' is 0, which would pass any check; record for longer", title,
                       fw_run_metric(run)->name);
    if (fw_run_metric(run)->companions[FW_COMPANION_BEFORE] == FW_NO_METRIC)
        return true;
    g_autofree char *message =
        g_strdup_printf("%s is itself a before and after pair; only its later side is used", title);
    return fw_warn(&settings->messages, message, error);
}

/* `odd` is set against the first of `runs` that it cannot be compared with. */
static bool refuse(const fw_run *odd, const fw_run *runs, fw_error **error)
{
    const fw_run *rival = runs;
    while (rival + 1 < odd && is_comparable(fw_run_metric(rival), fw_run_metric(odd)))
        rival++;
    const fw_metric *ours = fw_run_metric(odd);
    const fw_metric *theirs = fw_run_metric(rival);
    g_autofree char *one = fw_run_title(odd);
    g_autofree char *other = fw_run_title(rival);
    if (fw_metric_agrees(ours, theirs))
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s has '%s', which cannot be compared with '%s' in %s, since that measures "
                       "something else; choose a --metric that both have",
                       one, ours->name, theirs->name, other);
    return fw_fail(error, FW_ERROR_INPUT,
                   "%s has '%s' in %s, which cannot be compared with the %s of '%s' in %s; choose "
                   "a --metric that both have, or give the --unit of a folded file",
                   one, ours->name, fw_metric_unit_word(ours), fw_metric_unit_word(theirs),
                   theirs->name, other);
}

/* Runs of one setting get one interval, so that equal counts of samples weigh the same. */
static void settle_intervals(fw_run *runs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fw_run_metric(&runs[i])->interval == 0 || fw_run_samples(&runs[i]) == FW_NO_METRIC)
            return;
    for (size_t i = 0; i < count; i++) {
        double own = runs[i].interval = fw_run_metric(&runs[i])->interval;
        for (size_t j = 0; j < count; j++)
            if (fw_intervals_agree(own, fw_run_metric(&runs[j])->interval))
                runs[i].interval = MIN(runs[i].interval, fw_run_metric(&runs[j])->interval);
    }
}

/* Any run's own choice will do, if all the others can follow it. */
bool fw_runs_agree(fw_run *runs, size_t count, const fw_merge_settings *settings, fw_error **error)
{
    for (size_t i = 0; i < count; i++)
        if (!check_run(&runs[i], settings, error))
            return false;

    bool is_named = settings->metric != NULL;
    const fw_run *odd = try_metric(runs, count, runs[0], is_named);
    for (size_t i = 1; odd && i < count; i++)
        odd = try_metric(runs, count, runs[i], is_named) ? odd : NULL;
    if (odd)
        return refuse(odd, runs, error);
    settle_intervals(runs, count);
    return true;
}
