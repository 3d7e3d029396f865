/* `tree --calls`: every call in order of time. */
#include "model/calls.h"

#include "base/error.h"
#include "base/limits.h"
#include "report/function_columns.h"
#include "report/report.h"

/* Calls that get a row each. The innermost may stand for repeats of itself, too. */
typedef struct entry {
    fw_call_chain chain;
    double innermost_duration;
    size_t repeats;
} entry;

/* Each caller before its callees. */
static GArray *list_calls(const fw_profile *profile, const fw_ancestry *ancestry)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(entry));
    for (unsigned i = 0; i < profile->tracks->len; i++) {
        const fw_track *track = g_ptr_array_index(profile->tracks, i);
        g_autoptr(GArray) chains = fw_track_calls(profile, track, ancestry, FW_PAUSES_SKIPPED);
        for (unsigned at = 0; at < chains->len; at++) {
            fw_call_chain chain = g_array_index(chains, fw_call_chain, at);
            g_array_append_vals(entries, &(entry){chain, chain.duration, 1}, 1);
        }
    }
    return entries;
}

static double total_duration(const GArray *entries, const uint32_t *depths)
{
    const entry *all = (const entry *)entries->data;
    double total = 0;
    for (unsigned i = 0; i < entries->len; i++)
        total += depths[all[i].chain.outermost] == 1 ? all[i].chain.duration : 0;
    return total;
}

/* Leaves out what the options do not want, and joins repeats that have no row between them. */
static bool thin_out(GArray *entries, const fw_ancestry *ancestry,
                     const fw_report_settings *settings)
{
    entry *all = (entry *)entries->data;
    const uint32_t *depths = ancestry->depths;
    double shortest = total_duration(entries, depths) * MAX(settings->min_share, 0) / 100;
    uint32_t deepest = settings->max_depth > 0 ? (uint32_t)settings->max_depth : UINT32_MAX;

    unsigned kept = 0;
    bool has_left_out = false;
    for (unsigned i = 0; i < entries->len; i++) {
        fw_call_chain *chain = &all[i].chain;
        uint32_t depth = depths[chain->outermost];
        has_left_out |= chain->duration < shortest || depths[chain->innermost] > deepest;
        if (chain->duration < shortest || depth > deepest)
            continue;

        chain->innermost = fw_ancestor_at(ancestry, chain->innermost, deepest);
        bool is_next_deeper = i + 1 < entries->len && depths[all[i + 1].chain.outermost] > depth;
        bool has_callees = depths[chain->innermost] > depth || (is_next_deeper && depth < deepest);
        entry *last = kept > 0 ? &all[kept - 1] : NULL;
        if (last && last->chain.innermost == chain->outermost && !has_callees &&
            !settings->no_join) {
            last->innermost_duration += chain->duration;
            last->repeats++;
        } else {
            all[kept++] = all[i];
        }
    }
    g_array_set_size(entries, kept);
    return has_left_out;
}

static bool check_rows(const GArray *entries, const uint32_t *depths, fw_error **error)
{
    const entry *all = (const entry *)entries->data;
    double rows = 0;
    for (unsigned i = 0; i < entries->len; i++)
        rows += depths[all[i].chain.innermost] - depths[all[i].chain.outermost] + 1;
    return rows <= FW_MAX_CALL_ROWS ||
           fw_fail(error, FW_ERROR_INPUT,
                   "--calls would list %s calls, and the limit is %s; list fewer with --from and "
                   "--to, --min-share or --max-depth",
                   fw_format_count(rows).text, fw_format_count(FW_MAX_CALL_ROWS).text);
}

static void add_row(fw_table *table, const fw_selection *selection, const entry *e, fw_node_id node,
                    uint32_t depth)
{
    const fw_profile *profile = selection->profile;
    const fw_frame *frame = fw_profile_frame(profile, profile->tree.nodes[node].frame);
    bool is_innermost = node == e->chain.innermost;
    fw_branch branch = {depth - 1, is_innermost ? e->repeats : 1};
    g_array_append_val(table->branches, branch);
    fw_table_add_text(table, frame->name);
    fw_table_add_number(table, branch.depth);
    fw_table_add_number(table, e->chain.start);
    fw_table_add_number(table, is_innermost ? e->innermost_duration : e->chain.duration);
    fw_table_add_number(table, (double)branch.repeats);
    fw_add_function_cells(table, selection, frame);
}

static void add_rows(fw_table *table, const fw_selection *selection, const GArray *entries,
                     const fw_ancestry *ancestry, fw_unit unit)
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

    for (unsigned i = 0; i < entries->len; i++) {
        const entry *e = &g_array_index(entries, entry, i);
        for (fw_node_id node = e->chain.outermost; node != FW_ROOT;
             node = fw_call_chain_next(&e->chain, ancestry, node))
            add_row(table, selection, e, node, ancestry->depths[node]);
    }
}

bool fw_build_calls(fw_report *report, const fw_selection *selection, fw_error **error)
{
    const fw_profile *profile = selection->profile;
    fw_unit unit = FW_UNIT_COUNT;
    if (selection->settings.fold_recursion)
        return fw_fail(error, FW_ERROR_USAGE,
                       "--calls lists calls as they were made; leave out --fold-recursion");
    if (!fw_profile_clock(profile, "--calls", &unit, error))
        return false;

    g_autoptr(fw_pool) pool = fw_pool_new();
    const fw_ancestry *ancestry = fw_ancestry_new(pool, &profile->tree);
    g_autoptr(GArray) entries = list_calls(profile, ancestry);
    if (thin_out(entries, ancestry, report->settings))
        fw_report_add_remark(report, FW_LEFT_OUT_REMARK);
    if (!check_rows(entries, ancestry->depths, error))
        return false;
    json_object_set_new(report->facts, "time_unit", json_string(fw_unit_name(unit)));
    add_rows(fw_report_add_table(report, "calls", FW_FOR_ALL), selection, entries, ancestry, unit);
    return true;
}
