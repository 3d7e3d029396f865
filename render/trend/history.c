#include "trend/history.h"

#include "base/error.h"
#include "base/limits.h"
#include "judge/left_out.h"
#include "model/run.h"
#include "model/sum.h"

/* A function with less of a run's total counts as absent from it. */
#define LEAST_SHARE 0.0005

typedef struct stored_run {
    fw_profile *shell; /* its metrics and description */
    GArray *nodes;     /* fw_node_id: those of the history's tree that have weight */
    GArray *weights;   /* double: for each of those, one in every metric */
} stored_run;

fw_history *fw_history_of(const fw_select_settings *select, const fw_judge_settings *judge,
                          const fw_merge_settings *merge)
{
    fw_pool *pool = fw_pool_new();
    fw_history *history =
        FW_POOL_NEW(pool, fw_history, pool, *select, *judge, *merge,
                    fw_pool_keep(pool, fw_profile_new(), (GDestroyNotify)fw_profile_free),
                    .builds = fw_pool_array(pool, sizeof(fw_build)));
    /* A pattern may well match nothing in the builds from before its function was written. */
    history->select.messages = (fw_messages){0};
    history->select.is_published = true;
    fw_frames_init(pool, &history->functions);
    return history;
}

void fw_history_free(fw_history *history)
{
    fw_pool_free(history ? history->pool : NULL);
}

/* Its name and the stem of its file, which is put in `stem`; and its line if it has no name. */
static fw_frame key_of(const fw_frame *frame, GString *stem)
{
    const char *file = fw_slice_file_name(fw_slice_of(frame->file)).data;
    bool is_nameless = frame->by_line && (frame->name[0] == '(' || frame->name[0] == '<');
    return (fw_frame){frame->name,
                      fw_slice_copy_to(stem, (fw_slice){file, strcspn(file, ".-")}).data,
                      .line = is_nameless ? frame->line : 0, .by_line = is_nameless};
}

fw_frame_id fw_history_function(const fw_history *history, const fw_frame *frame)
{
    g_autoptr(GString) stem = g_string_new(NULL);
    fw_frame key = key_of(frame, stem);
    return fw_frames_find_function(&history->functions, &key);
}

static stored_run store(fw_history *history, const fw_profile *profile)
{
    fw_pool *pool = history->pool;
    const fw_tree *tree = &profile->tree;
    stored_run run = {
        fw_pool_keep(pool, fw_profile_new_like(profile), (GDestroyNotify)fw_profile_free),
        fw_pool_array(pool, sizeof(fw_node_id)), fw_pool_array(pool, sizeof(double))};
    g_autofree fw_node_id *nodes = fw_profile_graft(history->stacks, profile);
    for (fw_node_id node = 1; node < tree->count; node++) {
        double weights[FW_MAX_METRICS];
        bool has_any = false;
        for (int column = 0; column < tree->columns; column++)
            has_any |= (weights[column] = tree->self[column][node]) != 0;
        g_array_append_vals(run.nodes, &nodes[node], has_any);
        g_array_append_vals(run.weights, weights, has_any ? (guint)tree->columns : 0);
    }
    return run;
}

static fw_profile *restore(const fw_profile *stacks, const stored_run *run)
{
    const fw_tree *tree = &stacks->tree;
    const fw_node_id *weighted = (const fw_node_id *)run->nodes->data;
    g_autofree fw_node_id *nodes = g_new0(fw_node_id, tree->count); /* at first, whether needed */
    for (unsigned i = 0; i < run->nodes->len; i++)
        for (fw_node_id at = weighted[i]; at != FW_ROOT && !nodes[at]; at = tree->nodes[at].parent)
            nodes[at] = true;

    fw_profile *profile = fw_profile_new_like(run->shell);
    g_autofree fw_frame_id *frames = g_new0(fw_frame_id, fw_frames_count(&stacks->frames));
    for (fw_node_id at = 1; at < tree->count; at++) {
        fw_node node = tree->nodes[at];
        if (nodes[at] && frames[node.frame] == FW_ROOT_FRAME)
            frames[node.frame] =
                fw_frames_add(&profile->frames, *fw_profile_frame(stacks, node.frame));
        if (nodes[at])
            nodes[at] = fw_tree_child(&profile->tree, nodes[node.parent], frames[node.frame]);
    }
    const double *weights = (const double *)run->weights->data;
    for (unsigned i = 0; i < run->nodes->len; i++)
        for (int column = 0; column < profile->tree.columns; column++)
            fw_tree_add(&profile->tree, column, nodes[weighted[i]], *weights++);
    return profile;
}

void fw_history_restore(const fw_history *history, const fw_build *build, GPtrArray *runs)
{
    for (unsigned i = 0; i < build->runs->len; i++)
        g_ptr_array_add(runs, restore(history->stacks, &g_array_index(build->runs, stored_run, i)));
}

static void add_costs(fw_history *history, fw_build *build, const fw_profile *profile,
                      const double *weights, double total)
{
    uint32_t count = fw_frames_count(&profile->frames);
    g_autofree fw_frame_id *keys = g_new0(fw_frame_id, count);
    for (fw_frame_id id = 1; id < count; id++)
        keys[id] = fw_frames_function(&profile->frames, id);
    g_autoptr(GString) stem = g_string_new(NULL);
    g_autofree fw_cost *costs = fw_costs_of_weights(profile, weights, keys);
    for (fw_frame_id id = 1; id < count; id++) {
        const fw_frame *frame = fw_profile_frame(profile, id);
        if (costs[id].total <= LEAST_SHARE * total || frame->kind == FW_KIND_THREAD)
            continue;
        fw_function_cost entry = {fw_frames_add(&history->functions, key_of(frame, stem)),
                                  costs[id]};
        g_array_append_val(build->costs, entry);
    }
}

/* Adds one of the build's `count` runs to its figures. */
static bool measure(fw_history *history, fw_build *build, const fw_run *run, size_t count,
                    fw_error **error)
{
    fw_select_settings settings = history->select;
    settings.metric = fw_run_metric(run)->name;
    g_autoptr(fw_selection) selection =
        fw_selection_new(run->profile, &settings, FW_USE_PART, error);
    fw_left_out left_out = {0};
    bool ok = selection && fw_leave_out(&left_out, selection, history->judge.ignore, error);
    g_autofree bool *is_left_out = left_out.nodes;
    if (!ok)
        return false;

    const fw_tree *tree = &selection->profile->tree;
    int samples = fw_run_samples(run);
    double interval = fw_intervals_agree(run->interval, history->metric.interval)
                          ? history->metric.interval
                          : run->interval;
    g_autofree double *weights = g_new0(double, tree->count);
    double total = 0;
    for (fw_node_id node = 1; node < tree->count; node++) {
        if (is_left_out && is_left_out[node])
            continue;
        double weight =
            interval > 0 ? tree->self[samples][node] * interval : tree->self[run->column][node];
        total += weights[node] = weight / (double)count;
        build->samples += samples != FW_NO_METRIC ? tree->self[samples][node] : 0;
    }
    build->total += total;
    build->recorded += selection->total / (double)count;
    add_costs(history, build, selection->profile, weights, total);
    return true;
}

/* `runs` has room for the history's first run in front of the build's own. */
static bool agree_with_first(fw_history *history, fw_run *runs, size_t count, fw_error **error)
{
    runs[0] = history->first ? (fw_run){history->first, .series = "the first build"} : runs[1];
    if (!fw_runs_agree(runs, count + 1, &history->merge, error))
        return false;
    const fw_metric *metric = fw_run_metric(&runs[0]);
    if (metric->role == FW_ROLE_SIGNED)
        return fw_fail(error, FW_ERROR_INPUT, "'%s' can be negative, so it has no trend",
                       metric->name);
    if (history->first)
        return metric->unit == history->metric.unit ||
               fw_fail(error, FW_ERROR_INPUT,
                       "%s lacks '%s', which the first build has; choose a --metric that all have",
                       runs[1].series, history->metric.name);
    history->first = fw_pool_keep(history->pool, fw_profile_copy(runs[0].profile),
                                  (GDestroyNotify)fw_profile_free);
    history->metric = *fw_profile_metric(history->first, runs[0].column);
    return true;
}

bool fw_history_add(fw_history *history, const char *name, const fw_profile *const *profiles,
                    size_t count, fw_error **error)
{
    if (history->builds->len == FW_MAX_BUILDS || count > FW_MAX_RUNS)
        return fw_fail(error, FW_ERROR_USAGE,
                       "a history is past the limit of 2,000 builds, with 100 runs each; give "
                       "only the latest");
    fw_pool *pool = history->pool;
    fw_build build = {fw_pool_take(pool, fw_printable(name)),
                      fw_pool_array(pool, sizeof(stored_run)),
                      .costs = fw_pool_array(pool, sizeof(fw_function_cost))};
    fw_run runs[FW_MAX_RUNS + 1];
    for (size_t i = 0; i < count; i++)
        runs[i + 1] = (fw_run){profiles[i], .series = build.name};
    if (count > 0 && (!agree_with_first(history, runs, count, error) ||
                      !fw_profile_check_size(history->stacks, history->merge.max_nodes, error)))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!measure(history, &build, &runs[i + 1], count, error))
            return false;
    for (size_t i = 0; i < count; i++)
        g_array_append_vals(build.runs, (stored_run[]){store(history, profiles[i])}, 1);
    g_array_append_val(history->builds, build);
    return true;
}
