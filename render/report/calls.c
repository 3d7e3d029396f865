/* `tree --calls`: every call in order of time. */
#include "base/error.h"
#include "report/function_columns.h"
#include "report/report.h"

#include <math.h>

typedef struct call {
    fw_node_id node;
    double start, duration;
    size_t repeats; /* 0 while nothing in it has been kept by the selection */
} call;

typedef struct replay {
    const fw_profile *profile;
    const uint32_t *depths; /* per node; the root's is 0 */
    GArray *calls;
    fw_step last;
    double elapsed;    /* in stacks that were kept: what durations are measured in */
    size_t kept_calls; /* so many of the open calls, from the outermost, have had such a stack */
    GArray *open;      /* guint: the position in `calls` of each frame on the stack */
} replay;

static call *open_call(const replay *r, unsigned depth)
{
    return &g_array_index(r->calls, call, g_array_index(r->open, guint, depth - 1));
}

static bool is_open(const replay *r, fw_node_id node)
{
    uint32_t depth = r->depths[node];
    return depth == 0 || (depth <= r->open->len && open_call(r, depth)->node == node);
}

/* Until a call is closed, its duration holds the reading of `elapsed` at its start. */
static void close_down_to(replay *r, unsigned depth)
{
    for (unsigned at = r->open->len; at > depth; at--) {
        open_call(r, at)->duration = r->elapsed - open_call(r, at)->duration;
        open_call(r, at)->repeats = at <= r->kept_calls;
    }
    g_array_set_size(r->open, depth);
    r->kept_calls = MIN(r->kept_calls, depth);
}

static void take_step(replay *r, fw_step step)
{
    const fw_node *nodes = r->profile->tree.nodes;
    r->elapsed += r->last.is_dropped ? 0 : step.time - r->last.time;
    r->last = step;
    r->last.is_dropped |= step.node == FW_ROOT;
    /* A thread with nothing to run has not ended. */
    if (step.node == FW_ROOT && r->open->len > 0 &&
        fw_profile_frame(r->profile, nodes[open_call(r, 1)->node].frame)->kind == FW_KIND_THREAD)
        step.node = open_call(r, 1)->node;

    fw_node_id shared = step.node;
    while (!is_open(r, shared))
        shared = nodes[shared].parent;
    close_down_to(r, r->depths[shared]);

    guint first = r->calls->len;
    g_array_set_size(r->calls, first + r->depths[step.node] - r->depths[shared]);
    guint at = r->calls->len;
    for (fw_node_id node = step.node; node != shared; node = nodes[node].parent)
        g_array_index(r->calls, call, --at) = (call){node, step.time, r->elapsed, 0};
    for (; at < r->calls->len; at++)
        g_array_append_val(r->open, at);
    if (!r->last.is_dropped)
        r->kept_calls = r->open->len;
}

/* Each caller before its callees. Times count from the start of the earliest track. */
static GArray *list_calls(const fw_profile *profile, const uint32_t *depths)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(guint));
    replay r = {profile, depths, g_array_new(FALSE, FALSE, sizeof(call)), .open = open};
    double origin = INFINITY;
    for (unsigned i = 0; i < profile->tracks->len; i++) {
        const GArray *steps = ((const fw_track *)g_ptr_array_index(profile->tracks, i))->steps;
        if (steps->len == 0)
            continue;
        r.last.is_dropped = true;
        origin = MIN(origin, g_array_index(steps, fw_step, 0).time);
        for (unsigned at = 0; at < steps->len; at++)
            take_step(&r, g_array_index(steps, fw_step, at));
        close_down_to(&r, 0);
    }

    call *all = (call *)r.calls->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < r.calls->len; i++) {
        all[i].start -= origin;
        if (all[i].repeats > 0)
            all[kept++] = all[i];
    }
    return g_array_set_size(r.calls, kept);
}

/* Leaves out what the options do not want, and joins repeats that have no row between them. */
static bool thin_out(GArray *calls, const uint32_t *depths, const fw_options *options)
{
    call *all = (call *)calls->data;
    double total = 0;
    for (unsigned i = 0; i < calls->len; i++)
        total += depths[all[i].node] == 1 ? all[i].duration : 0;

    unsigned kept = 0;
    bool has_left_out = false;
    for (unsigned i = 0; i < calls->len; i++) {
        call *last = kept > 0 ? &all[kept - 1] : NULL;
        uint32_t depth = depths[all[i].node];
        bool has_callees = i + 1 < calls->len && depths[all[i + 1].node] > depth &&
                           depth != (uint32_t)options->max_depth;
        if (all[i].duration < total * options->min_share / 100 ||
            (options->max_depth > 0 && depth > (uint32_t)options->max_depth)) {
            has_left_out = true;
        } else if (last && last->node == all[i].node && !has_callees && !options->no_join) {
            last->duration += all[i].duration;
            last->repeats++;
        } else {
            all[kept++] = all[i];
        }
    }
    g_array_set_size(calls, kept);
    return has_left_out;
}

static void add_rows(fw_table *table, const fw_selection *selection, const GArray *calls,
                     const uint32_t *depths, fw_unit unit)
{
    const fw_column columns[] = {
        {"depth", NULL, .type = FW_COLUMN_VALUE},
        {"start", "Start", FW_COLUMN_VALUE, .unit = unit},
        {"duration", "Duration", FW_COLUMN_VALUE, .unit = unit},
        {"calls", NULL, .type = FW_COLUMN_VALUE},
    };
    fw_add_name_column(table);
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
    fw_add_function_columns(table, "Call");

    const fw_profile *profile = selection->profile;
    for (unsigned i = 0; i < calls->len; i++) {
        const call *c = &g_array_index(calls, call, i);
        const fw_frame *frame = fw_profile_frame(profile, profile->tree.nodes[c->node].frame);
        fw_branch branch = {depths[c->node] - 1, c->repeats};
        g_array_append_val(table->branches, branch);
        fw_table_add_text(table, frame->name);
        fw_table_add_number(table, branch.depth);
        fw_table_add_number(table, c->start);
        fw_table_add_number(table, c->duration);
        fw_table_add_number(table, (double)c->repeats);
        fw_add_function_cells(table, selection, frame);
    }
}

static bool find_unit(const fw_profile *profile, fw_unit *unit, fw_error **error)
{
    if (profile->tracks->len == 0)
        return fw_fail(
            error, FW_ERROR_INPUT,
            "--calls needs the order of calls, which is not read from all of this %s input; "
            "leave it out to see the call tree",
            profile->format);
    *unit = ((const fw_track *)g_ptr_array_index(profile->tracks, 0))->unit;
    for (unsigned i = 1; i < profile->tracks->len; i++)
        if (((const fw_track *)g_ptr_array_index(profile->tracks, i))->unit != *unit)
            return fw_fail(error, FW_ERROR_INPUT,
                           "--calls cannot list threads whose clocks have different units; leave "
                           "it out to see the call tree");
    return true;
}

bool fw_build_calls(fw_report *report, const fw_selection *selection, fw_error **error)
{
    const fw_profile *profile = selection->profile;
    fw_unit unit = FW_UNIT_COUNT;
    if (selection->options->fold_recursion)
        return fw_fail(error, FW_ERROR_USAGE,
                       "--calls lists calls as they were made; leave out --fold-recursion");
    if (!find_unit(profile, &unit, error))
        return false;

    g_autofree uint32_t *depths = fw_tree_depths(&profile->tree);
    g_autoptr(GArray) calls = list_calls(profile, depths);
    if (thin_out(calls, depths, selection->options))
        fw_report_add_remark(report, FW_LEFT_OUT_REMARK);
    json_object_set_new(report->facts, "time_unit", json_string(fw_unit_name(unit)));
    add_rows(fw_report_add_table(report, "calls", FW_FOR_ALL), selection, calls, depths, unit);
    return true;
}
