#include "model/calls.h"

#include "base/error.h"

/* A step, as its calls see it. */
typedef struct moment {
    double elapsed; /* so far, in stacks that were kept: what durations are measured in */
    fw_node_id stack;
    bool is_kept;
} moment;

/* Calls whose end has been passed, but not yet their start. */
typedef struct open_chain {
    fw_node_id innermost;
    unsigned end; /* the first step that is not in them */
} open_chain;

/*
 * A track is replayed from its end. The start of a chain then completes it, after all that it
 * calls, so the chains come out in the exact reverse of the order that is wanted.
 */
typedef struct replay {
    const fw_ancestry *ancestry;
    const fw_step *steps;
    const moment *moments;
    unsigned next_kept; /* the earliest step so far that was kept */
    open_chain *open;   /* outermost first, after one for the root */
    unsigned top;       /* the position in `open` of the innermost */
    GArray *chains;
} replay;

/* The thread frame at the base of a stack, or FW_ROOT. */
static fw_node_id thread_of(const fw_profile *profile, const fw_ancestry *ancestry,
                            fw_node_id stack)
{
    fw_node_id base = fw_ancestor_at(ancestry, stack, 1);
    fw_frame_id frame = profile->tree.nodes[base].frame;
    return fw_profile_frame(profile, frame)->kind == FW_KIND_THREAD ? base : FW_ROOT;
}

/* One for each step, and one more for the end of the last. The caller frees the array. */
static moment *list_moments(const fw_profile *profile, const fw_track *track,
                            const fw_ancestry *ancestry, fw_pauses pauses)
{
    const fw_step *steps = (const fw_step *)track->steps->data;
    moment *moments = g_new0(moment, track->steps->len + 1);
    moment now = {0};
    for (unsigned at = 0; at < track->steps->len; at++) {
        now.elapsed += now.is_kept ? steps[at].time - steps[at - 1].time : 0;
        now.is_kept = !steps[at].is_dropped && steps[at].node != FW_ROOT;
        if (pauses == FW_PAUSES_KEPT)
            now.stack = now.is_kept ? steps[at].node : FW_ROOT;
        else if (steps[at].node == FW_ROOT)
            now.stack = thread_of(profile, ancestry, now.stack);
        else
            now.stack = steps[at].node;
        moments[at] = now;
    }
    moments[track->steps->len].elapsed = now.elapsed;
    return moments;
}

/* Completes the open calls below `caller`, which start at step `at`. */
static void start_calls(replay *r, unsigned at, fw_node_id caller)
{
    const uint32_t *depths = r->ancestry->depths;
    while (r->open[r->top].innermost != caller) {
        open_chain open = r->open[r->top];
        fw_node_id above = r->open[r->top - 1].innermost;
        if (depths[above] < depths[caller]) /* its outer calls started earlier */
            above = r->open[r->top].innermost = caller;
        else
            r->top--;

        fw_call_chain chain = {
            .outermost = fw_ancestor_at(r->ancestry, open.innermost, depths[above] + 1),
            .innermost = open.innermost,
            .start = r->steps[at].time,
            .duration = r->moments[open.end].elapsed - r->moments[at].elapsed,
        };
        if (r->next_kept < open.end) /* a call in which nothing was kept is left out */
            g_array_append_val(r->chains, chain);
    }
}

static void step_back(replay *r, unsigned at)
{
    moment now = r->moments[at];
    if (now.is_kept)
        r->next_kept = at;
    if (now.stack != r->open[r->top].innermost)
        r->open[++r->top] = (open_chain){now.stack, at + 1};
    fw_node_id before = at > 0 ? r->moments[at - 1].stack : FW_ROOT;
    start_calls(r, at, fw_common_ancestor(r->ancestry, before, now.stack));
}

static GArray *reverse(GArray *chains)
{
    fw_call_chain *all = (fw_call_chain *)chains->data;
    for (unsigned i = 0; i < chains->len / 2; i++) {
        fw_call_chain first = all[i];
        all[i] = all[chains->len - 1 - i];
        all[chains->len - 1 - i] = first;
    }
    return chains;
}

GArray *fw_track_calls(const fw_profile *profile, const fw_track *track,
                       const fw_ancestry *ancestry, fw_pauses pauses)
{
    unsigned count = track->steps->len;
    g_autofree moment *moments = list_moments(profile, track, ancestry, pauses);
    g_autofree open_chain *open = g_new0(open_chain, count + 1);
    replay r = {
        .ancestry = ancestry,
        .steps = (const fw_step *)track->steps->data,
        .moments = moments,
        .next_kept = count,
        .open = open,
        .chains = g_array_new(FALSE, FALSE, sizeof(fw_call_chain)),
    };
    for (unsigned at = count; at-- > 0;)
        step_back(&r, at);
    return reverse(r.chains);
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
