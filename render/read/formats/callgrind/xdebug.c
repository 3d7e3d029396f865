/*
 * Read backwards, the calls come each before its callees, and so go straight into a tree. That is
 * done at the end, and before then to each finished subtree that has grown enough, which is put
 * back with one entry for each distinct stack. Calls that are still waiting for their caller cannot
 * be merged, since the next to return may claim any number of them.
 */
#include "read/formats/callgrind/xdebug.h"

#include "model/walk.h"
#include "read/reader/returns.h"
#include "read/sources/memory_limit.h"

enum {
    FEWEST_TO_MERGE = 32,
    MOST_IN_MEMORY = 1 << 18,
    MOST_FOR_TIMELINE = 1 << 21, /* when the order of calls is welcome but not needed */
};

/* A finished subtree that has no caller yet, and lies wholly in the tape's `recent`. */
typedef struct subtree {
    uint32_t start;
    uint32_t merged; /* the most entries that a merge within it has left */
} subtree;

struct fw_xdebug {
    fw_reader *reader;
    fw_track *track; /* which needs every call, so nothing is merged or spilled if there is one */
    fw_xdebug_tape tape;
    GArray *waiting; /* subtree */
    fw_xdebug_call current;
    bool has_current, has_failed;
};

/* A call whose callees have not all been met. */
typedef struct caller {
    fw_node_id node;
    uint32_t callees, checksum;
} caller;

typedef struct replay {
    fw_reader *reader;
    fw_tree *tree;
    GArray *open;  /* caller */
    GArray *nodes; /* fw_node_id: each call's, in the order met; or NULL */
} replay;

fw_xdebug *fw_xdebug_new(fw_reader *reader)
{
    bool has_time = fw_profile_metric(reader->profile, 0)->unit == FW_UNIT_NANOSECONDS;
    return FW_POOL_NEW(
        reader->pool, fw_xdebug, .reader = reader,
        .track = has_time ? fw_reader_track(reader, "", FW_UNIT_NANOSECONDS) : NULL,
        .tape = {reader, .recent = fw_pool_array(reader->pool, sizeof(fw_xdebug_call))},
        .waiting = fw_pool_array(reader->pool, sizeof(subtree)));
}

/* A list of callees can be as long as the file, so only the sum of these is kept. */
static uint32_t checksum_of(fw_callgrind_name name, uint32_t place)
{
    return name != 0 ? fw_hash_pair(name, place) : 0;
}

static bool replay_call(replay *r, const fw_xdebug_call *call)
{
    if (!fw_reader_check_depth(r->reader, r->open->len + 1))
        return false;
    fw_node_id parent = FW_ROOT;
    if (r->open->len > 0) {
        caller *above = &g_array_index(r->open, caller, r->open->len - 1);
        above->checksum -= checksum_of(call->name, --above->callees);
        parent = above->node;
        if (above->callees == 0 && above->checksum != 0)
            return false;
    }

    fw_node_id node = fw_tree_child(r->tree, parent, call->frame);
    for (int column = 0; column < r->tree->columns; column++)
        fw_tree_add(r->tree, column, node, call->costs[column]);
    if (r->nodes)
        g_array_append_val(r->nodes, node);

    if (call->callees > 0)
        g_array_append_vals(r->open, &(caller){node, call->callees, call->checksum}, 1);
    while (r->open->len > 0 && g_array_index(r->open, caller, r->open->len - 1).callees == 0)
        g_array_set_size(r->open, r->open->len - 1);
    return true;
}

static bool replay_calls(void *closure, const fw_xdebug_call *calls, size_t count)
{
    replay *r = closure;
    while (count > 0)
        if (!replay_call(r, &calls[--count]))
            return false;
    return fw_reader_check_size(r->reader);
}

static void append_tree(GArray *calls, const fw_tree *tree)
{
    g_autofree fw_link *links = fw_tree_links(tree);
    for (fw_walk walk = fw_walk_start(tree, links); fw_walk_next(&walk);) {
        if (walk.entering)
            continue;
        fw_xdebug_call call = {.frame = tree->nodes[walk.node].frame};
        for (fw_node_id child = links[walk.node].first_child; child != FW_ROOT;
             child = links[child].next_sibling)
            call.callees++;
        for (int column = 0; column < tree->columns; column++)
            call.costs[column] = tree->self[column][walk.node];
        g_array_append_val(calls, call);
    }
}

/* Merges the subtree that runs from `start` to the end of the tape. */
static bool merge(fw_xdebug *xdebug, uint32_t start)
{
    GArray *calls = xdebug->tape.recent;
    g_autoptr(fw_pool) pool = fw_pool_new();
    replay r = {xdebug->reader, fw_tree_new(pool, FW_XDEBUG_COLUMNS),
                fw_pool_array(pool, sizeof(caller)), NULL};
    bool fits = replay_calls(&r, &g_array_index(calls, fw_xdebug_call, start), calls->len - start);
    if (fits) {
        append_tree(g_array_set_size(calls, start), r.tree);
        g_array_index(calls, fw_xdebug_call, calls->len - 1).name = xdebug->current.name;
    }
    return fits;
}

/* Joins the call that was last put on the tape with its callees. */
static bool claim_callees(fw_xdebug *xdebug)
{
    GArray *waiting = xdebug->waiting;
    const GArray *calls = xdebug->tape.recent;
    if (xdebug->current.callees > waiting->len) {
        g_array_set_size(waiting, 0); /* some were spilled, so it stays as it is until the end */
        return true;
    }

    subtree joined = {.start = calls->len - 1};
    uint32_t first = waiting->len - xdebug->current.callees;
    for (uint32_t i = waiting->len; i-- > first;) {
        subtree callee = g_array_index(waiting, subtree, i);
        joined = (subtree){callee.start, MAX(joined.merged, callee.merged)};
    }
    /* Only once it has doubled, or deep recursion would be copied at every level. */
    if (calls->len - joined.start >= 2 * joined.merged + FEWEST_TO_MERGE) {
        if (!merge(xdebug, joined.start))
            return false;
        joined.merged = calls->len - joined.start;
    }
    g_array_set_size(waiting, first + 1);
    g_array_index(waiting, subtree, first) = joined;
    return true;
}

static bool store_current(fw_xdebug *xdebug)
{
    GArray *calls = g_array_append_val(xdebug->tape.recent, xdebug->current);
    if (xdebug->track && calls->len == MOST_FOR_TIMELINE &&
        !fw_reader_needs_order(xdebug->reader)) {
        fw_log_note(xdebug->reader->log,
                    "the order of so many calls is not kept; --view chart would keep it");
        xdebug->track = NULL;
    }
    if (xdebug->track)
        return fw_held_fits(xdebug->reader->log, calls->len * sizeof(fw_xdebug_call)) ||
               fw_log_fail(xdebug->reader->log, xdebug->reader->lines.number,
                           "the order of so many calls is past the limit of 2 GiB; ask for the "
                           "call tree instead");
    if (!claim_callees(xdebug))
        return false;
    if (calls->len < MOST_IN_MEMORY)
        return true;
    g_array_set_size(xdebug->waiting, 0);
    return fw_xdebug_tape_spill(&xdebug->tape);
}

void fw_xdebug_start(fw_xdebug *xdebug, fw_frame_id frame, fw_callgrind_name name)
{
    if (xdebug->has_current && !xdebug->has_failed)
        xdebug->has_failed = !store_current(xdebug);
    xdebug->current = (fw_xdebug_call){.frame = frame, .name = name};
    xdebug->has_current = true;
}

void fw_xdebug_spend(fw_xdebug *xdebug, int column, double cost)
{
    xdebug->current.costs[column] += cost;
}

void fw_xdebug_add_callee(fw_xdebug *xdebug, fw_callgrind_name name)
{
    xdebug->current.checksum += checksum_of(name, xdebug->current.callees++);
}

static void fill_track(fw_xdebug *xdebug, const GArray *nodes)
{
    const fw_tree *tree = &xdebug->reader->profile->tree;
    const GArray *calls = g_array_append_val(xdebug->tape.recent, xdebug->current);
    int count = fw_profile_calls(xdebug->reader->profile);
    g_auto(fw_returns) returns = fw_returns_start(xdebug->track, tree);
    for (uint32_t i = 0; i < calls->len; i++) {
        const double *costs = g_array_index(calls, fw_xdebug_call, i).costs;
        fw_returns_reach(&returns, g_array_index(nodes, fw_node_id, calls->len - 1 - i));
        for (int column = 0; column < tree->columns; column++)
            if (column == count)
                fw_returns_count(&returns, column, costs[column]);
            else
                fw_track_spread(xdebug->track, column, costs[column], FW_SPREAD_EVENLY);
        fw_returns_leave(&returns, costs[0]);
    }
}

static bool fill_profile(fw_xdebug *xdebug)
{
    fw_profile *profile = xdebug->reader->profile;
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(caller));
    g_autoptr(GArray) nodes = xdebug->track ? g_array_new(FALSE, FALSE, sizeof(fw_node_id)) : NULL;
    replay r = {xdebug->reader, &profile->tree, open, nodes};
    if (!replay_calls(&r, &xdebug->current, 1) ||
        !fw_xdebug_tape_rewind(&xdebug->tape, replay_calls, &r) || open->len > 0) {
        fw_tree_copy_nodes(&profile->tree, fw_tree_new(xdebug->reader->pool, 0));
        return false;
    }
    if (nodes)
        fill_track(xdebug, nodes);
    return true;
}

bool fw_xdebug_finish(fw_xdebug *xdebug, bool is_cut)
{
    if (xdebug->has_failed || !xdebug->has_current)
        return false;
    if (fill_profile(xdebug))
        return true;
    xdebug->current.callees = 0;
    return is_cut && fill_profile(xdebug);
}
