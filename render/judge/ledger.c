#include "judge/ledger.h"

#include "base/error.h"
#include "base/quantity.h"
#include "model/costs.h"
#include "model/walk.h"

/* A side's only run is the side itself. Others are scaled so that their mean is the side's. */
static void add_runs(fw_ledger *ledger, fw_side side)
{
    const fw_profile *profile = ledger->selection->profile;
    const fw_comparison *c = &ledger->selection->comparison;
    size_t first = ledger->width;
    double mean = 0;
    const fw_metric *series = fw_profile_metric(profile, c->weights[side]);
    for (int run = series->first_run; run < series->first_run + series->runs; run++) {
        ledger->columns[ledger->width++] = run;
        mean += fw_tree_total(&profile->tree, run) / c->runs[side];
    }
    for (size_t figure = first; figure < ledger->width; figure++)
        ledger->scales[figure] = mean > 0 ? fw_change_scaled(c, c->whole, side) / mean : 0;
    if (ledger->width == first) {
        ledger->columns[first] = ledger->columns[side];
        ledger->scales[ledger->width++] = ledger->scales[side];
    }
}

static void find_columns(fw_ledger *ledger)
{
    const fw_comparison *c = &ledger->selection->comparison;
    ledger->width = FW_TALLY_RUNS;
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        bool by_samples = fw_comparison_is_by_samples(c);
        ledger->columns[side] = by_samples ? c->samples[side] : c->weights[side];
        ledger->scales[side] = by_samples ? c->sample_scales[side] : c->scales[side];
        ledger->columns[FW_TALLY_SAMPLES + side] = c->samples[side];
        ledger->scales[FW_TALLY_SAMPLES + side] = 1;
        add_runs(ledger, side);
    }
}

/* Go bills a preempted function's samples to asyncPreempt, the more so the busier the machine. */
static void find_owners(fw_ledger *ledger)
{
    const fw_profile *profile = ledger->selection->profile;
    for (fw_frame_id id = 1; id < ledger->frames; id++)
        ledger->is_partial[id] =
            g_str_equal(fw_profile_frame(profile, id)->name, "runtime.asyncPreempt");
    for (fw_node_id node = 1; node < profile->tree.count; node++) {
        fw_frame_id key = ledger->keys[profile->tree.nodes[node].frame];
        ledger->owners[node] =
            ledger->is_partial[key] ? ledger->owners[profile->tree.nodes[node].parent] : key;
    }
}

/* For each node, whether no caller above it is the same function: recursion counts once. */
static bool *find_outermost(const fw_ledger *ledger)
{
    const fw_tree *tree = &ledger->selection->profile->tree;
    g_autofree fw_link *links = fw_tree_links(tree);
    g_autofree uint32_t *open_calls = g_new0(uint32_t, ledger->frames);
    bool *is_outermost = g_new0(bool, tree->count);
    for (fw_walk walk = fw_walk_start(tree, links); fw_walk_next(&walk);) {
        fw_frame_id key = ledger->keys[tree->nodes[walk.node].frame];
        uint32_t *calls = &open_calls[key];
        if (walk.entering)
            is_outermost[walk.node] = *calls == 0 && ledger->owners[walk.node] == key;
        *calls = walk.entering ? *calls + 1 : *calls - 1;
    }
    return is_outermost;
}

static void fill(fw_ledger *ledger, size_t figure, const bool *is_outermost)
{
    const fw_tree *tree = &ledger->selection->profile->tree;
    g_autofree double *sums = g_new0(double, tree->count);
    for (fw_node_id node = tree->count - 1; node > FW_ROOT; node--) {
        size_t at = ledger->owners[node] * ledger->width + figure;
        double own = fw_ledger_figure(ledger, figure, node);
        sums[node] += own;
        sums[tree->nodes[node].parent] += sums[node];
        ledger->selves[at] += own;
        ledger->totals[at] += is_outermost[node] ? sums[node] : 0;
    }
    ledger->whole[figure] = sums[FW_ROOT];
}

/* With one run a side, weights, samples and runs are often one column, which is added up once. */
static bool repeat_earlier(fw_ledger *ledger, size_t figure)
{
    size_t same = 0;
    while (ledger->columns[same] != ledger->columns[figure] ||
           (same < figure && ledger->scales[same] != ledger->scales[figure]))
        same++;
    if (same == figure)
        return false;
    for (size_t row = 0; row < ledger->frames * ledger->width; row += ledger->width) {
        ledger->selves[row + figure] = ledger->selves[row + same];
        ledger->totals[row + figure] = ledger->totals[row + same];
    }
    ledger->whole[figure] = ledger->whole[same];
    return true;
}

static void flag_partial(fw_ledger *ledger)
{
    const fw_tree *tree = &ledger->selection->profile->tree;
    g_autofree bool *holds_any = g_memdup2(ledger->left_out.nodes, tree->count * sizeof(bool));
    for (fw_node_id node = tree->count - 1; node > FW_ROOT; node--) {
        holds_any[tree->nodes[node].parent] |= holds_any[node];
        ledger->is_partial[ledger->keys[tree->nodes[node].frame]] |= holds_any[node];
    }
    ledger->is_partial[FW_ROOT_FRAME] = true;
}

fw_ledger *fw_ledger_new(fw_pool *pool, const fw_selection *selection,
                         const fw_judge_settings *settings, fw_error **error)
{
    fw_ledger *ledger = FW_POOL_ZEROS(pool, fw_ledger, 1);
    ledger->selection = selection;
    bool ok = fw_leave_out(&ledger->left_out, selection, settings->ignore, error);
    fw_pool_take(pool, ledger->left_out.nodes);
    if (!ok)
        return NULL;
    find_columns(ledger);
    ledger->frames = fw_frames_count(&selection->profile->frames);
    ledger->keys = fw_pool_take(
        pool, fw_function_keys(selection->profile, selection->column, settings->by_state));
    ledger->selves = FW_POOL_ZEROS(pool, double, ledger->frames * ledger->width);
    ledger->totals = FW_POOL_ZEROS(pool, double, ledger->frames * ledger->width);
    ledger->is_partial = FW_POOL_ZEROS(pool, bool, ledger->frames);
    ledger->owners = FW_POOL_ZEROS(pool, fw_frame_id, selection->profile->tree.count);
    find_owners(ledger);

    g_autofree bool *is_outermost = find_outermost(ledger);
    for (size_t figure = 0; figure < ledger->width; figure++)
        if (!repeat_earlier(ledger, figure))
            fill(ledger, figure, is_outermost);
    if (ledger->left_out.nodes)
        flag_partial(ledger);
    if (ledger->left_out.has_ignored && ledger->whole[FW_BEFORE] + ledger->whole[FW_AFTER] == 0) {
        fw_fail(error, FW_ERROR_INPUT, "--ignore leaves nothing to judge; narrow its pattern");
        return NULL;
    }
    return ledger;
}

bool fw_ledger_reaches(const fw_ledger *ledger, const double *tally, double share)
{
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++)
        if (tally[side] > 0 && !fw_exceeds(share * ledger->whole[side], tally[side]))
            return true;
    return false;
}
