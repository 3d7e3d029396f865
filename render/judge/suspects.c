#include "judge/suspects.h"

#include "model/walk.h"

/* Returns the suspect of each frame. */
static uint32_t *list_suspects(fw_suspects *suspects, const fw_judgement *judgement)
{
    const fw_ledger *ledger = judgement->ledger;
    uint32_t *numbers = g_new0(uint32_t, ledger->frames);
    g_array_set_size(suspects->list, 1);
    for (fw_frame_id id = 1; id < ledger->frames; id++) {
        if (!fw_rule_on_total(judgement, id).fails)
            continue;
        numbers[id] = suspects->list->len;
        g_array_append_vals(suspects->list, &(fw_suspect){.function = id}, 1);
    }
    for (fw_frame_id id = 1; id < ledger->frames; id++)
        numbers[id] = numbers[ledger->keys[id]];
    return numbers;
}

static void copy_stacks(fw_tree *tree, const fw_ledger *ledger, const uint32_t *numbers)
{
    const fw_tree *from = &ledger->selection->profile->tree;
    g_autofree fw_node_id *copies = g_new0(fw_node_id, from->count);
    for (fw_node_id node = 1; node < from->count; node++) {
        uint32_t suspect = numbers[from->nodes[node].frame];
        fw_node_id parent = copies[from->nodes[node].parent];
        copies[node] = suspect == FW_NO_SUSPECT ? parent : fw_tree_child(tree, parent, suspect);
    }
    for (int figure = 0; figure < (int)ledger->width; figure++) {
        fw_tree_add_column(tree);
        for (fw_node_id node = 1; node < from->count; node++)
            fw_tree_add(tree, figure, copies[node], fw_ledger_figure(ledger, (size_t)figure, node));
    }
}

static void trace_calls(fw_suspects *suspects)
{
    const fw_tree *tree = suspects->tree;
    g_autofree fw_link *links = fw_tree_links(tree);
    g_autofree fw_node_id *open_calls = g_new0(fw_node_id, suspects->list->len);
    fw_node_id *outer_calls = suspects->outer_calls = g_new0(fw_node_id, tree->count);
    uint32_t depth = 0;
    for (fw_walk walk = fw_walk_start(tree, links); fw_walk_next(&walk);) {
        uint32_t number = tree->nodes[walk.node].frame;
        fw_suspect *suspect = fw_suspect_at(suspects, number);
        if (walk.entering)
            outer_calls[walk.node] = open_calls[number];
        open_calls[number] = walk.entering ? walk.node : outer_calls[walk.node];
        suspect->depth = MAX(suspect->depth, depth + walk.entering);
        depth = walk.entering ? depth + 1 : depth - 1;
    }
}

fw_suspects *fw_suspects_new(fw_pool *pool, const fw_judgement *judgement)
{
    fw_suspects *suspects = FW_POOL_ZEROS(pool, fw_suspects, 1);
    suspects->list = fw_pool_array(pool, sizeof(fw_suspect));
    suspects->tree = fw_tree_new(pool, 0);
    g_autofree uint32_t *numbers = list_suspects(suspects, judgement);
    copy_stacks(suspects->tree, judgement->ledger, numbers);
    trace_calls(suspects);
    fw_pool_take(pool, suspects->outer_calls);
    return suspects;
}

/* For each node, the innermost call of `caller` in its stack, or FW_ROOT. */
static fw_node_id *find_calls(const fw_tree *tree, uint32_t caller)
{
    fw_node_id *calls = g_new0(fw_node_id, tree->count);
    for (fw_node_id node = 1; node < tree->count; node++)
        calls[node] = tree->nodes[node].frame == caller ? node : calls[tree->nodes[node].parent];
    return calls;
}

static bool is_below(const fw_node_id *calls, uint32_t caller, fw_node_id node)
{
    return calls[node] != node && (calls[node] != FW_ROOT || caller == FW_NO_SUSPECT);
}

double *fw_suspects_below(const fw_suspects *suspects, uint32_t caller)
{
    const fw_tree *tree = suspects->tree;
    size_t width = (size_t)tree->columns;
    g_autofree fw_node_id *calls = find_calls(tree, caller);
    double *tallies = g_new0(double, width * suspects->list->len);
    for (size_t figure = 0; figure < width; figure++) {
        g_autofree double *sums = g_memdup2(tree->self[figure], tree->count * sizeof *sums);
        for (fw_node_id node = tree->count - 1; node > FW_ROOT; node--) {
            if (!is_below(calls, caller, node))
                continue;
            sums[tree->nodes[node].parent] += sums[node];
            /* Of two ancestors, the outer has the lower id. Recursion counts once. */
            if (suspects->outer_calls[node] <= calls[node])
                tallies[tree->nodes[node].frame * width + figure] += sums[node];
        }
    }
    return tallies;
}

void fw_suspects_any_below(const fw_suspects *suspects, uint32_t caller, const bool *flags,
                           double *tally)
{
    const fw_tree *tree = suspects->tree;
    g_autofree fw_node_id *calls = find_calls(tree, caller);
    g_autofree bool *counts = g_new0(bool, tree->count);
    for (fw_node_id node = 1; node < tree->count; node++)
        counts[node] = is_below(calls, caller, node) &&
                       (counts[tree->nodes[node].parent] || flags[tree->nodes[node].frame]);
    for (int figure = 0; figure < tree->columns; figure++) {
        tally[figure] = 0;
        for (fw_node_id node = 1; node < tree->count; node++)
            tally[figure] += counts[node] ? tree->self[figure][node] : 0;
    }
}

void fw_suspects_drop(fw_suspects *suspects, uint32_t suspect)
{
    fw_tree *tree = suspects->tree;
    g_autofree fw_node_id *calls = find_calls(tree, suspect);
    for (int figure = 0; figure < tree->columns; figure++)
        for (fw_node_id node = 1; node < tree->count; node++)
            if (calls[node] != FW_ROOT)
                tree->self[figure][node] = 0;
}
