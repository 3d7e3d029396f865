#include "model/series.h"

#include "base/error.h"
#include "base/limits.h"
#include "model/run.h"
#include "model/sum.h"

typedef struct series {
    const fw_run *runs;
    size_t count;
    const char *name;  /* "after", "before", "2 before" and so on */
    int mean, samples; /* columns; the second may be FW_NO_METRIC */
} series;

/* The latest series comes first in both lists. */
typedef struct joining {
    fw_profile *joined;
    series *series;
    fw_run *runs;
    size_t series_count, run_count;
} joining;

static fw_role role_of_all(const joining *j, bool counts_itself)
{
    bool are_calls = true;
    for (const series *s = j->series; s < j->series + j->series_count; s++) {
        if (fw_run_metric(s->runs)->role == FW_ROLE_SIGNED)
            return FW_ROLE_SIGNED;
        are_calls &= fw_run_metric(s->runs)->role == FW_ROLE_CALLS;
    }
    return are_calls ? FW_ROLE_CALLS : counts_itself ? FW_ROLE_SAMPLES : FW_ROLE_WEIGHT;
}

static void add_means(const joining *j, bool counts_itself)
{
    const fw_metric *last = fw_run_metric(j->runs);
    const fw_metric *first = fw_run_metric(j->series[j->series_count - 1].runs);
    if (!fw_metric_agrees(first, last)) /* one is a bare count, and the other says of what */
        first = last = fw_run_is_bare_count(j->runs) ? first : last;
    g_autofree char *name = g_str_equal(first->name, last->name)
                                ? g_strdup(last->name)
                                : g_strconcat(first->name, " to ", last->name, NULL);
    fw_role role = role_of_all(j, counts_itself);
    for (series *s = j->series; s < j->series + j->series_count; s++) {
        s->mean = fw_profile_new_metric(j->joined, s == j->series ? name : s->name, last->unit,
                                        last->label, role);
        if (s > j->series)
            fw_profile_metric(j->joined, s[-1].mean)->companions[FW_COMPANION_BEFORE] = s->mean;
    }
}

static void add_samples(fw_profile *joined, series *s)
{
    g_autofree char *name = g_strconcat("samples ", s->name, NULL);
    s->samples = fw_profile_new_metric(joined, name, FW_UNIT_COUNT, "samples", FW_ROLE_SAMPLES);
    fw_profile_metric(joined, s->mean)->companions[FW_COMPANION_SAMPLES] = s->samples;
}

static int add_run_column(fw_profile *joined, const series *s, const fw_run *r)
{
    fw_metric *mean = fw_profile_metric(joined, s->mean);
    if (mean->runs++ == 0)
        mean->first_run = fw_profile_metric_count(joined);
    g_autofree char *name = g_strdup_printf("run %d %s", mean->runs, s->name);
    return fw_profile_new_metric(joined, name, fw_run_metric(r)->unit, fw_run_metric(r)->label,
                                 mean->role);
}

static void add_column(fw_profile *joined, int column, const fw_run *r, int source, double scale,
                       const fw_node_id *nodes)
{
    const fw_tree *from = &r->profile->tree;
    for (fw_node_id node = 1; column != FW_NO_METRIC && node < from->count; node++)
        fw_tree_add(&joined->tree, column, nodes[node], from->self[source][node] * scale);
}

/* The mean over all samples of the series. */
static double interval_of(const series *s)
{
    double samples = 0;
    double weight = 0;
    for (const fw_run *r = s->runs; r < s->runs + s->count && r->interval > 0; r++) {
        double own = fw_tree_total(&r->profile->tree, fw_run_samples(r));
        samples += own;
        weight += own * r->interval;
    }
    return samples > 0 ? weight / samples : 0;
}

static void add_runs(fw_profile *joined, const series *s, bool keeps_each)
{
    for (const fw_run *r = s->runs; r < s->runs + s->count; r++) {
        g_autofree fw_node_id *nodes = fw_profile_graft(joined, r->profile);
        int own = keeps_each ? add_run_column(joined, s, r) : FW_NO_METRIC;
        add_column(joined, s->mean, r, r->column, 1, nodes);
        add_column(joined, s->samples, r, fw_run_samples(r), 1, nodes);
        if (r->interval > 0)
            add_column(joined, own, r, fw_run_samples(r), r->interval, nodes);
        else
            add_column(joined, own, r, r->column, 1, nodes);
        fw_metric *mean = fw_profile_metric(joined, s->mean);
        mean->is_partial |= fw_run_metric(r)->is_partial;
        for (int i = 0; i < FW_UNREAD_COUNT; i++)
            mean->unread[i] += fw_run_metric(r)->unread[i] / (double)s->count;
        fw_profile_describe_like(joined, r->profile);
    }
    for (fw_node_id node = 1; s->count > 1 && node < joined->tree.count; node++)
        joined->tree.self[s->mean][node] /= (double)s->count;
    fw_profile_metric(joined, s->mean)->interval = interval_of(s);
}

static const char *keep_title(fw_profile *joined, const series *s)
{
    g_autofree char *first = fw_run_title(s->runs);
    g_autofree char *several = g_strdup_printf("%s and %zu more", first, s->count - 1);
    return fw_profile_keep(joined, s->count > 1 ? several : first);
}

static void fill(const joining *j)
{
    bool has_samples = true;
    /* A mean of several runs is no count of samples, so those then need columns of their own. */
    bool counts_itself = j->run_count == j->series_count;
    for (const fw_run *r = j->runs; r < j->runs + j->run_count; r++) {
        has_samples &= fw_run_samples(r) != FW_NO_METRIC &&
                       fw_metric_agrees(fw_run_metric(r), fw_run_metric(j->runs));
        counts_itself &= has_samples && fw_run_samples(r) == r->column;
    }
    fw_profile *joined = j->joined;
    joined->title = keep_title(joined, j->series);
    joined->earlier_title = keep_title(joined, j->series + 1);
    joined->format = fw_profile_keep(joined, j->runs->profile->format);
    joined->inputs = 1;
    add_means(j, counts_itself);
    for (size_t i = j->series_count; has_samples && !counts_itself && i-- > 0;)
        add_samples(joined, &j->series[i]);
    for (size_t i = 0; i < j->series_count; i++)
        add_runs(joined, &j->series[i], j->run_count > j->series_count);
}

fw_profile *fw_join_series(const fw_series_input *inputs, size_t count,
                           const fw_merge_settings *settings, fw_error **error)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    joining j = {.series = FW_POOL_ZEROS(pool, series, count),
                 .runs = FW_POOL_ZEROS(pool, fw_run, count * FW_MAX_RUNS)};
    for (; j.series_count < count; j.series_count++) {
        size_t age = j.series_count;
        const fw_series_input *input = &inputs[count - 1 - age];
        if (input->count < 1 || input->count > FW_MAX_RUNS) {
            fw_fail(error, FW_ERROR_USAGE, "each side takes from 1 to %d runs", FW_MAX_RUNS);
            return NULL;
        }
        const char *name = age == 0   ? "after"
                           : age == 1 ? "before"
                                      : fw_pool_take(pool, g_strdup_printf("%zu before", age));
        j.series[age] = (series){j.runs + j.run_count, input->count, name, .samples = FW_NO_METRIC};
        for (size_t i = 0; i < input->count; i++)
            j.runs[j.run_count++] = (fw_run){input->profiles[i], .series = name};
    }
    if (!fw_runs_agree(j.runs, j.run_count, settings, error))
        return NULL;
    j.joined = fw_profile_new();
    fill(&j);
    fw_profile_metric(j.joined, 0)->alias =
        fw_profile_keep(j.joined, settings->metric ? settings->metric : "");
    return j.joined;
}
