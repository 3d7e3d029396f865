#include "model/calls.h"

#include "base/error.h"

#include <math.h>

typedef struct replay {
    const fw_profile *profile;
    const uint32_t *depths; /* per node; the root's is 0 */
    fw_pauses pauses;
    GArray *calls;
    fw_step last;
    double elapsed;    /* in stacks that were kept: what durations are measured in */
    size_t kept_calls; /* so many of the open calls, from the outermost, have had such a stack */
    GArray *open;      /* guint: the position in `calls` of each frame on the stack */
} replay;

static fw_call *open_call(const replay *r, unsigned depth)
{
    return &g_array_index(r->calls, fw_call, g_array_index(r->open, guint, depth - 1));
}

static bool is_open(const replay *r, fw_node_id node)
{
    uint32_t depth = r->depths[node];
    return depth == 0 || (depth <= r->open->len && open_call(r, depth)->node == node);
}

/*
 * Until a call is closed, its duration holds the reading of `elapsed` at its start. One in which
 * nothing was kept gets NAN.
 */
static void close_down_to(replay *r, unsigned depth)
{
    for (unsigned at = r->open->len; at > depth; at--)
        open_call(r, at)->duration =
            at <= r->kept_calls ? r->elapsed - open_call(r, at)->duration : NAN;
    g_array_set_size(r->open, depth);
    r->kept_calls = MIN(r->kept_calls, depth);
}

static fw_node_id stack_to_show(const replay *r, fw_step step)
{
    if (r->pauses == FW_PAUSES_KEPT)
        return step.is_dropped ? FW_ROOT : step.node;
    if (step.node != FW_ROOT || r->open->len == 0)
        return step.node;
    fw_node_id outermost = open_call(r, 1)->node;
    fw_frame_id frame = r->profile->tree.nodes[outermost].frame;
    return fw_profile_frame(r->profile, frame)->kind == FW_KIND_THREAD ? outermost : FW_ROOT;
}

static void take_step(replay *r, fw_step step)
{
    const fw_node *nodes = r->profile->tree.nodes;
    r->elapsed += r->last.is_dropped ? 0 : step.time - r->last.time;
    r->last = step;
    r->last.is_dropped |= step.node == FW_ROOT;
    step.node = stack_to_show(r, step);

    fw_node_id shared = step.node;
    while (!is_open(r, shared))
        shared = nodes[shared].parent;
    close_down_to(r, r->depths[shared]);

    guint first = r->calls->len;
    g_array_set_size(r->calls, first + r->depths[step.node] - r->depths[shared]);
    guint at = r->calls->len;
    for (fw_node_id node = step.node; node != shared; node = nodes[node].parent)
        g_array_index(r->calls, fw_call, --at) = (fw_call){node, step.time, r->elapsed};
    for (; at < r->calls->len; at++)
        g_array_append_val(r->open, at);
    if (!r->last.is_dropped)
        r->kept_calls = r->open->len;
}

GArray *fw_track_calls(const fw_profile *profile, const fw_track *track, const uint32_t *depths,
                       fw_pauses pauses)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(guint));
    GArray *calls = g_array_new(FALSE, FALSE, sizeof(fw_call));
    replay r = {profile, depths, pauses, calls, .last.is_dropped = true, .open = open};
    for (unsigned at = 0; at < track->steps->len; at++)
        take_step(&r, g_array_index(track->steps, fw_step, at));
    close_down_to(&r, 0);

    fw_call *all = (fw_call *)calls->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < calls->len; i++)
        if (!isnan(all[i].duration))
            all[kept++] = all[i];
    return g_array_set_size(calls, kept);
}

bool fw_profile_clock(const fw_profile *profile, const char *option, fw_unit *unit,
                      fw_error **error)
{
    if (profile->tracks->len == 0)
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s needs the order of calls, but %s has no time or order, only totals; "
                       "leave the option out to see those",
                       option, profile->inputs > 1 ? "some of the input" : "this profile");
    *unit = ((const fw_track *)g_ptr_array_index(profile->tracks, 0))->unit;
    for (unsigned i = 1; i < profile->tracks->len; i++)
        if (((const fw_track *)g_ptr_array_index(profile->tracks, i))->unit != *unit)
            return fw_fail(error, FW_ERROR_INPUT,
                           "%s cannot show threads whose clocks have different units; give the "
                           "inputs one at a time",
                           option);
    return true;
}

bool *fw_stacks_in_use(const fw_profile *profile)
{
    const fw_tree *tree = &profile->tree;
    bool *in_use = g_new0(bool, tree->count);
    for (int column = 0; column < tree->columns; column++)
        for (fw_node_id node = 1; node < tree->count; node++)
            in_use[node] |= tree->self[column][node] != 0;
    for (unsigned i = 0; i < profile->tracks->len; i++) {
        const GArray *steps = ((const fw_track *)g_ptr_array_index(profile->tracks, i))->steps;
        for (unsigned at = 0; at < steps->len; at++)
            in_use[g_array_index(steps, fw_step, at).node] = true;
    }
    return in_use;
}
