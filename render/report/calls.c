/* `tree --calls`: every call in order of time. */
#include "model/calls.h"

#include "base/error.h"
#include "report/function_columns.h"
#include "report/report.h"

typedef struct call {
    fw_node_id node;
    double start, duration;
    size_t repeats;
} call;

/* Each caller before its callees. */
static GArray *list_calls(const fw_profile *profile, const uint32_t *depths)
{
    GArray *listed = g_array_new(FALSE, FALSE, sizeof(call));
    for (unsigned i = 0; i < profile->tracks->len; i++) {
        const fw_track *track = g_ptr_array_index(profile->tracks, i);
        g_autoptr(GArray) calls = fw_track_calls(profile, track, depths, FW_PAUSES_SKIPPED);
        for (unsigned at = 0; at < calls->len; at++) {
            fw_call each = g_array_index(calls, fw_call, at);
            g_array_append_vals(listed, &(call){each.node, each.start, each.duration, 1}, 1);
        }
    }
    return listed;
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
        if (all[i].duration < total * MAX(options->min_share, 0) / 100 ||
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

bool fw_build_calls(fw_report *report, const fw_selection *selection, fw_error **error)
{
    const fw_profile *profile = selection->profile;
    fw_unit unit = FW_UNIT_COUNT;
    if (selection->options->fold_recursion)
        return fw_fail(error, FW_ERROR_USAGE,
                       "--calls lists calls as they were made; leave out --fold-recursion");
    if (!fw_profile_clock(profile, "--calls", &unit, error))
        return false;

    g_autofree uint32_t *depths = fw_tree_depths(&profile->tree);
    g_autoptr(GArray) calls = list_calls(profile, depths);
    if (thin_out(calls, depths, selection->options))
        fw_report_add_remark(report, FW_LEFT_OUT_REMARK);
    json_object_set_new(report->facts, "time_unit", json_string(fw_unit_name(unit)));
    add_rows(fw_report_add_table(report, "calls", FW_FOR_ALL), selection, calls, depths, unit);
    return true;
}
