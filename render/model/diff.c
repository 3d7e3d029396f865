/*
 * Two profiles, or several runs of each, in one tree. Its metric is the after side, whose companion
 * is the before side: just what a two-column folded file is read into. Frames stay as they are
 * here, since transform/matching.c serves both.
 */
#include "base/error.h"
#include "base/limits.h"
#include "base/options.h"
#include "model/sum.h"

typedef struct run {
    const fw_profile *profile;
    fw_side side;
    int column; /* of the metric that is compared */
} run;

static const fw_metric *metric_of(const run *r)
{
    return fw_profile_metric(r->profile, r->column);
}

static double total_of(const run *r)
{
    return fw_tree_total(&r->profile->tree, r->column);
}

/* The column that counts the samples behind the metric, or FW_NO_METRIC. */
static int samples_of(const run *r)
{
    return fw_profile_samples(r->profile, r->column);
}

/* Its namesake; else the run's own choice, or the samples of that, unless they are allocations. */
static int find_partner(const run *r, const fw_metric *wanted, bool is_named)
{
    const int candidates[] = {
        is_named ? FW_NO_METRIC : fw_profile_find_metric(r->profile, wanted->name),
        r->column,
        is_named || metric_of(r)->unit == FW_UNIT_BYTES ? FW_NO_METRIC : samples_of(r),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++)
        if (candidates[i] != FW_NO_METRIC &&
            fw_metric_agrees(wanted, fw_profile_metric(r->profile, candidates[i])))
            return candidates[i];
    return FW_NO_METRIC;
}

/* These formats do not say what they count, and their numbers only pass for samples. */
static bool is_bare_count(const run *r)
{
    return metric_of(r)->unit == FW_UNIT_COUNT && (g_str_has_prefix(r->profile->format, "folded") ||
                                                   g_str_equal(r->profile->format, "speedscope"));
}

/* Whether `total` is nearer to the run's own weight than to the number of samples behind that. */
static bool is_nearer_weight(const run *r, double total)
{
    double samples = fw_tree_total(&r->profile->tree, samples_of(r));
    return total_of(r) > 10 * samples && total / total_of(r) > samples / total;
}

/* A bare count may be any other count, but is no time or size until --unit says so. */
static int follow(const run *r, const run *leader, bool is_named)
{
    int partner = find_partner(r, metric_of(leader), is_named);
    bool is_doubtful =
        partner == FW_NO_METRIC ||
        (partner != r->column && partner == samples_of(r) && is_nearer_weight(r, total_of(leader)));
    if (!is_doubtful || !is_bare_count(leader))
        return partner;
    return metric_of(r)->unit == FW_UNIT_COUNT ? r->column : FW_NO_METRIC;
}

/* Returns a run that has no partner for the leader's metric; or else gives each its partner. */
static const run *try_metric(run *runs, size_t count, run leader, bool is_named)
{
    for (size_t i = 0; i < count; i++)
        if (follow(&runs[i], &leader, is_named) == FW_NO_METRIC)
            return &runs[i];
    for (size_t i = 0; i < count; i++)
        runs[i].column = follow(&runs[i], &leader, is_named);
    return NULL;
}

static char *title_of(const run *r)
{
    char *title = fw_profile_title(r->profile);
    if (*title)
        return title;
    g_free(title);
    return g_strdup(r->side == FW_BEFORE ? "before" : "after");
}

static bool check_run(run *r, const fw_options *options, fw_error **error)
{
    if (!fw_error_forward(r->profile->error, error))
        return false;
    if (r->profile->metrics->len == 0)
        return fw_fail(error, FW_ERROR_INPUT, "a profile has no stacks; read or add some first");
    if (!fw_profile_choose_metric(r->profile, options->metric, &r->column, error))
        return false;
    g_autofree char *title = title_of(r);
    if (total_of(r) == 0 && fw_metric_unread(metric_of(r)) == 0 &&
        metric_of(r)->role != FW_ROLE_SIGNED)
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: all of '%s' is 0, which would pass any check; record for longer", title,
                       metric_of(r)->name);
    if (metric_of(r)->companions[FW_COMPANION_BEFORE] == FW_NO_METRIC)
        return true;
    g_autofree char *message =
        g_strdup_printf("%s is itself a before and after pair; only its later side is used", title);
    return fw_options_warn(options, message, error);
}

/* Any run's own choice will do, if all the others can follow it. */
static bool agree_on_metric(run *runs, size_t count, const fw_options *options, fw_error **error)
{
    const run *odd = NULL;
    for (size_t i = 0; i < count; i++) {
        const run *lacking = try_metric(runs, count, runs[i], options->metric != NULL);
        if (!lacking)
            return true;
        odd = odd ? odd : lacking;
    }
    g_autofree char *one = title_of(odd);
    g_autofree char *other = title_of(runs);
    return fw_fail(error, FW_ERROR_INPUT,
                   "%s has '%s' in %s, which cannot be compared with the %s of '%s' in %s; choose "
                   "a --metric that both have, or give the --unit of a folded file",
                   one, metric_of(odd)->name, fw_metric_unit_word(metric_of(odd)),
                   fw_metric_unit_word(metric_of(runs)), metric_of(runs)->name, other);
}

/* The columns that one side's runs go into. Some may be FW_NO_METRIC. */
typedef struct side {
    const run *runs;
    size_t count;
    int mean, samples;
} side;

static int add_column(fw_profile *diff, const char *name, const fw_metric *like, fw_role role)
{
    return fw_profile_new_metric(diff, name, like->unit, like->label, role);
}

static void add_means(fw_profile *diff, side *sides, bool counts_itself, const char *asked_for)
{
    const fw_metric *before = metric_of(sides[FW_BEFORE].runs);
    const fw_metric *after = metric_of(sides[FW_AFTER].runs);
    if (!fw_metric_agrees(before, after)) /* one is a bare count, and the other says of what */
        before = after = is_bare_count(sides[FW_AFTER].runs) ? before : after;
    g_autofree char *name = g_str_equal(before->name, after->name)
                                ? g_strdup(after->name)
                                : g_strconcat(before->name, " to ", after->name, NULL);
    fw_role role = before->role == FW_ROLE_SIGNED || after->role == FW_ROLE_SIGNED ? FW_ROLE_SIGNED
                   : before->role == FW_ROLE_CALLS && after->role == FW_ROLE_CALLS ? FW_ROLE_CALLS
                   : counts_itself                                                 ? FW_ROLE_SAMPLES
                                                                                   : FW_ROLE_WEIGHT;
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

static int add_run_column(fw_profile *diff, const run *r, size_t number, int previous)
{
    g_autofree char *name =
        g_strdup_printf("run %zu %s", number, r->side == FW_BEFORE ? "before" : "after");
    fw_role role = fw_profile_metric(diff, previous)->role;
    int column = add_column(diff, name, metric_of(r), role);
    fw_profile_metric(diff, previous)->companions[FW_COMPANION_RUN] = column;
    return column;
}

static void pour(fw_profile *diff, int column, const run *r, int source, const fw_node_id *nodes)
{
    const fw_tree *from = &r->profile->tree;
    for (fw_node_id node = 1; column != FW_NO_METRIC && node < from->count; node++)
        fw_tree_add(&diff->tree, column, nodes[node], from->self[source][node]);
}

static void add_side(fw_profile *diff, const side *s, bool keeps_runs)
{
    int own = keeps_runs ? s->mean : FW_NO_METRIC;
    for (const run *r = s->runs; r < s->runs + s->count; r++) {
        g_autofree fw_node_id *nodes = fw_profile_graft(diff, r->profile);
        if (keeps_runs)
            own = add_run_column(diff, r, (size_t)(r - s->runs) + 1, own);
        pour(diff, s->mean, r, r->column, nodes);
        pour(diff, own, r, r->column, nodes);
        pour(diff, s->samples, r, samples_of(r), nodes);
        for (int i = 0; i < FW_UNREAD_COUNT; i++)
            fw_profile_metric(diff, s->mean)->unread[i] +=
                metric_of(r)->unread[i] / (double)s->count;
    }
    for (fw_node_id node = 1; s->count > 1 && node < diff->tree.count; node++)
        diff->tree.self[s->mean][node] /= (double)s->count;
}

static const char *keep_title(fw_profile *diff, const side *s)
{
    g_autofree char *first = title_of(s->runs);
    g_autofree char *several = g_strdup_printf("%s and %zu more", first, s->count - 1);
    return fw_profile_keep(diff, s->count > 1 ? several : first);
}

static void describe(fw_profile *diff, const side *sides, const run *runs, size_t count)
{
    diff->title = keep_title(diff, &sides[FW_AFTER]);
    diff->earlier_title = keep_title(diff, &sides[FW_BEFORE]);
    diff->format = fw_profile_keep(diff, runs->profile->format);
    diff->inputs = 1;
    for (size_t i = 0; i < count; i++)
        fw_profile_describe_like(diff, runs[i].profile);
}

/* The runs of the after side come first. */
static fw_profile *join(const run *runs, size_t after_count, size_t count, const char *metric)
{
    bool has_samples = true;
    bool counts_itself = count == FW_SIDES;
    for (size_t i = 0; i < count; i++) {
        has_samples &= samples_of(&runs[i]) != FW_NO_METRIC &&
                       fw_metric_agrees(metric_of(&runs[i]), metric_of(runs));
        counts_itself &= has_samples && samples_of(&runs[i]) == runs[i].column;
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

fw_profile *fw_profile_diff_runs(const fw_profile *const *before, size_t before_count,
                                 const fw_profile *const *after, size_t after_count,
                                 const fw_options *options, fw_error **error)
{
    options = fw_options_or_defaults(options);
    if (MIN(before_count, after_count) < 1 || MAX(before_count, after_count) > FW_MAX_RUNS) {
        fw_fail(error, FW_ERROR_USAGE, "each side takes from 1 to %d runs", FW_MAX_RUNS);
        return NULL;
    }
    size_t count = before_count + after_count;
    g_autofree run *runs = g_new0(run, count);
    for (size_t i = 0; i < count; i++) {
        runs[i].side = i < after_count ? FW_AFTER : FW_BEFORE;
        runs[i].profile = i < after_count ? after[i] : before[i - after_count];
        if (!check_run(&runs[i], options, error))
            return NULL;
    }
    return agree_on_metric(runs, count, options, error)
               ? join(runs, after_count, count, options->metric)
               : NULL;
}

fw_profile *fw_profile_diff(const fw_profile *before, const fw_profile *after,
                            const fw_options *options, fw_error **error)
{
    return fw_profile_diff_runs(&before, 1, &after, 1, options, error);
}

bool fw_profile_is_diff(const fw_profile *profile, const fw_options *options)
{
    int column = 0;
    return profile->metrics->len > 0 &&
           fw_profile_choose_metric(profile, fw_options_or_defaults(options)->metric, &column,
                                    NULL) &&
           fw_profile_metric(profile, column)->companions[FW_COMPANION_BEFORE] != FW_NO_METRIC;
}
