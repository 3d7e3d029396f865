/*
 * Two profiles, or several runs of each, in one tree. Its metric is the after side, whose companion
 * is the before side: just what a two-column folded file is read into. Frames stay as they are
 * here, since transform/matching.c serves both.
 */
#include "model/diff.h"

#include "base/error.h"
#include "base/limits.h"
#include "model/run.h"
#include "model/sum.h"

/* The columns that one side's runs go into. Some may be FW_NO_METRIC. */
typedef struct side {
    const fw_run *runs;
    size_t count;
    int mean, samples;
} side;

static int add_column(fw_profile *diff, const char *name, const fw_metric *like, fw_role role)
{
    return fw_profile_new_metric(diff, name, like->unit, like->label, role);
}

static fw_role role_of_both(fw_role before, fw_role after, bool counts_itself)
{
    if (before == FW_ROLE_SIGNED || after == FW_ROLE_SIGNED)
        return FW_ROLE_SIGNED;
    if (before == FW_ROLE_CALLS && after == FW_ROLE_CALLS)
        return FW_ROLE_CALLS;
    return counts_itself ? FW_ROLE_SAMPLES : FW_ROLE_WEIGHT;
}

static void add_means(fw_profile *diff, side *sides, bool counts_itself, const char *asked_for)
{
    const fw_metric *before = fw_run_metric(sides[FW_BEFORE].runs);
    const fw_metric *after = fw_run_metric(sides[FW_AFTER].runs);
    if (!fw_metric_agrees(before, after)) /* one is a bare count, and the other says of what */
        before = after = fw_run_is_bare_count(sides[FW_AFTER].runs) ? before : after;
    g_autofree char *name = g_str_equal(before->name, after->name)
                                ? g_strdup(after->name)
                                : g_strconcat(before->name, " to ", after->name, NULL);
    fw_role role = role_of_both(before->role, after->role, counts_itself);
    sides[FW_AFTER].mean = add_column(diff, name, after, role);
    sides[FW_BEFORE].mean = add_column(diff, "before", after, role);

    fw_metric *mean = fw_profile_metric(diff, sides[FW_AFTER].mean);
    mean->companions[FW_COMPANION_BEFORE] = sides[FW_BEFORE].mean;
    mean->alias = fw_profile_keep(diff, asked_for ? asked_for : "");
}

static void add_samples(fw_profile *diff, side *sides)
{
    static const char *const names[] = {"samples before", "samples after"};
    for (fw_side s = FW_BEFORE; s < FW_SIDES; s++) {
        sides[s].samples =
            fw_profile_new_metric(diff, names[s], FW_UNIT_COUNT, "samples", FW_ROLE_SAMPLES);
        fw_profile_metric(diff, sides[s].mean)->companions[FW_COMPANION_SAMPLES] = sides[s].samples;
    }
}

static int add_run_column(fw_profile *diff, const fw_run *r, size_t number, int previous)
{
    g_autofree char *name =
        g_strdup_printf("run %zu %s", number, r->side == FW_BEFORE ? "before" : "after");
    fw_role role = fw_profile_metric(diff, previous)->role;
    int column = add_column(diff, name, fw_run_metric(r), role);
    fw_profile_metric(diff, previous)->companions[FW_COMPANION_RUN] = column;
    return column;
}

static void pour(fw_profile *diff, int column, const fw_run *r, int source, double scale,
                 const fw_node_id *nodes)
{
    const fw_tree *from = &r->profile->tree;
    for (fw_node_id node = 1; column != FW_NO_METRIC && node < from->count; node++)
        fw_tree_add(&diff->tree, column, nodes[node], from->self[source][node] * scale);
}

/* The mean over all samples of the side. */
static double interval_of(const side *s)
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

static void add_side(fw_profile *diff, const side *s, bool keeps_runs)
{
    int own = keeps_runs ? s->mean : FW_NO_METRIC;
    for (const fw_run *r = s->runs; r < s->runs + s->count; r++) {
        g_autofree fw_node_id *nodes = fw_profile_graft(diff, r->profile);
        if (keeps_runs)
            own = add_run_column(diff, r, (size_t)(r - s->runs) + 1, own);
        pour(diff, s->mean, r, r->column, 1, nodes);
        pour(diff, s->samples, r, fw_run_samples(r), 1, nodes);
        if (r->interval > 0)
            pour(diff, own, r, fw_run_samples(r), r->interval, nodes);
        else
            pour(diff, own, r, r->column, 1, nodes);
        fw_profile_metric(diff, s->mean)->is_partial |= fw_run_metric(r)->is_partial;
        for (int i = 0; i < FW_UNREAD_COUNT; i++)
            fw_profile_metric(diff, s->mean)->unread[i] +=
                fw_run_metric(r)->unread[i] / (double)s->count;
    }
    for (fw_node_id node = 1; s->count > 1 && node < diff->tree.count; node++)
        diff->tree.self[s->mean][node] /= (double)s->count;
    fw_profile_metric(diff, s->mean)->interval = interval_of(s);
}

static const char *keep_title(fw_profile *diff, const side *s)
{
    g_autofree char *first = fw_run_title(s->runs);
    g_autofree char *several = g_strdup_printf("%s and %zu more", first, s->count - 1);
    return fw_profile_keep(diff, s->count > 1 ? several : first);
}

static void describe(fw_profile *diff, const side *sides, const fw_run *runs, size_t count)
{
    diff->title = keep_title(diff, &sides[FW_AFTER]);
    diff->earlier_title = keep_title(diff, &sides[FW_BEFORE]);
    diff->format = fw_profile_keep(diff, runs->profile->format);
    diff->inputs = 1;
    for (size_t i = 0; i < count; i++)
        fw_profile_describe_like(diff, runs[i].profile);
}

/* The runs of the after side come first. */
static fw_profile *join(const fw_run *runs, size_t after_count, size_t count, const char *metric)
{
    bool has_samples = true;
    /* A mean of several runs is no count of samples, so those then need columns of their own. */
    bool counts_itself = count == FW_SIDES;
    for (size_t i = 0; i < count; i++) {
        has_samples &= fw_run_samples(&runs[i]) != FW_NO_METRIC &&
                       fw_metric_agrees(fw_run_metric(&runs[i]), fw_run_metric(runs));
        counts_itself &= has_samples && fw_run_samples(&runs[i]) == runs[i].column;
    }
    side sides[FW_SIDES] = {
        [FW_BEFORE] = {runs + after_count, count - after_count, .samples = FW_NO_METRIC},
        [FW_AFTER] = {runs, after_count, .samples = FW_NO_METRIC},
    };
    fw_profile *diff = fw_profile_new();
    add_means(diff, sides, counts_itself, metric);
    if (has_samples && !counts_itself)
        add_samples(diff, sides);
    add_side(diff, &sides[FW_AFTER], count > FW_SIDES);
    add_side(diff, &sides[FW_BEFORE], count > FW_SIDES);
    describe(diff, sides, runs, count);
    return diff;
}

fw_profile *fw_diff_runs(const fw_profile *const *before, size_t before_count,
                         const fw_profile *const *after, size_t after_count,
                         const fw_merge_settings *settings, fw_error **error)
{
    if (MIN(before_count, after_count) < 1 || MAX(before_count, after_count) > FW_MAX_RUNS) {
        fw_fail(error, FW_ERROR_USAGE, "each side takes from 1 to %d runs", FW_MAX_RUNS);
        return NULL;
    }
    size_t count = before_count + after_count;
    g_autofree fw_run *runs = g_new0(fw_run, count);
    for (size_t i = 0; i < count; i++) {
        runs[i].side = i < after_count ? FW_AFTER : FW_BEFORE;
        runs[i].profile = i < after_count ? after[i] : before[i - after_count];
    }
    return fw_runs_agree(runs, count, settings, error)
               ? join(runs, after_count, count, settings->metric)
               : NULL;
}
