#include "read/reader/returns.h"

fw_returns fw_returns_start(fw_track *track, const fw_tree *tree)
{
    const GArray *steps = track->steps;
    return (fw_returns){
        .track = track,
        .tree = tree,
        .entries = g_new0(uint32_t, tree->count),
        .path = g_array_new(FALSE, FALSE, sizeof(fw_node_id)),
        .now = steps->len > 0 ? g_array_index(steps, fw_step, steps->len - 1).time : 0,
    };
}

void fw_returns_finish(fw_returns *returns)
{
    fw_returns_reach(returns, FW_ROOT);
    g_free(returns->entries);
    g_array_unref(returns->path);
}

void fw_returns_reach(fw_returns *returns, fw_node_id node)
{
    GArray *path = g_array_set_size(returns->path, 0);
    for (; node != FW_ROOT && !returns->entries[node]; node = returns->tree->nodes[node].parent)
        g_array_append_val(path, node);
    while (returns->node != node) /* their returns are missing from the list */
        fw_returns_leave(returns, 0);

    for (unsigned i = path->len; i-- > 0;) {
        returns->node = g_array_index(path, fw_node_id, i);
        fw_track_step(returns->track, returns->now, returns->node);
        returns->entries[returns->node] = returns->track->steps->len;
    }
}

void fw_returns_count(const fw_returns *returns, int column, double calls)
{
    fw_track_weigh_at(returns->track, returns->entries[returns->node] - 1, column, calls,
                      FW_SPREAD_NONE);
}

void fw_returns_leave(fw_returns *returns, double own_time)
{
    returns->now += own_time;
    returns->entries[returns->node] = 0;
    returns->node = returns->tree->nodes[returns->node].parent;
    fw_track_step(returns->track, returns->now, returns->node);
}
