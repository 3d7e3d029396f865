/* `summary`: how much was selected, waiting and running, and where the running went. */
#include "base/error.h"
#include "report/function_columns.h"
#include "report/report.h"
#include "transform/ranking.h"

#include <math.h>

enum {
    DEFAULT_LEAVES = 12
};

static fw_table *add_table(fw_report *report, const char *key, fw_audience audience,
                           const char *heading, fw_column share)
{
    fw_table *table = fw_report_add_table(report, key, audience);
    const fw_column columns[] = {
        {"name", heading, .type = FW_COLUMN_WORD},
        {"total", "Total", FW_COLUMN_VALUE, .unit = share.unit},
        share,
    };
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
    return table;
}

static void add_row(fw_table *table, const char *name, double total, double share)
{
    fw_table_add_text(table, name);
    fw_table_add_number(table, total);
    fw_table_add_number(table, share);
}

static void add_totals(fw_report *report, const fw_selection *selection)
{
    double idle = selection->removed.weights[FW_FILTER_IDLE];
    double selected = selection->total + idle;
    fw_report_add_fact(report, "selected", selected);
    fw_report_add_fact(report, "idle", idle);
    fw_report_add_fact(report, "running", selection->total);

    fw_column share = {NULL, "Of selected", FW_COLUMN_SHARE, selection->metric.unit,
                       .whole = selected};
    fw_table *table = add_table(report, "totals", FW_FOR_PEOPLE | FW_FOR_CSV, "Stacks", share);
    add_row(table, "file total", selection->original_total, NAN);
    add_row(table, "selected", selected, selected);
    add_row(table, "idle", idle, idle);
    add_row(table, "running", selection->total, selection->total);
}

/* All patterns from `first` on that have its name make up one bucket. */
static double weigh_bucket(const fw_selection *selection, const fw_pattern *first,
                           fw_error **failure)
{
    const fw_profile *profile = selection->profile;
    g_autofree bool *flags = g_new0(bool, fw_frames_count(&profile->frames));
    for (const fw_pattern *pattern = first; pattern; pattern = pattern->next)
        if (g_str_equal(pattern->text, first->text))
            fw_flag_matches(profile, pattern, flags, failure);
    return fw_weight_with_any(&profile->tree, selection->column, flags);
}

/* People are spared the empty buckets; a program should find every one that it asked for. */
static bool add_buckets(fw_report *report, const fw_selection *selection, fw_error **error)
{
    fw_column share = {NULL, "Of running", FW_COLUMN_SHARE, selection->metric.unit,
                       .whole = selection->total};
    fw_table *all = add_table(report, "buckets", FW_FOR_JSON | FW_FOR_CSV, NULL, share);
    fw_table *filled = add_table(report, "buckets", FW_FOR_PEOPLE, "Bucket", share);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(fw_error) failure = NULL;
    for (const fw_pattern *bucket = report->settings->buckets; bucket; bucket = bucket->next) {
        if (!g_hash_table_add(seen, bucket->text))
            continue;
        double total = weigh_bucket(selection, bucket, &failure);
        add_row(all, bucket->text, total, total);
        if (total > 0)
            add_row(filled, bucket->text, total, total);
    }
    return fw_error_forward(failure, error);
}

static void add_leaves(fw_report *report, const fw_selection *selection)
{
    fw_table *table = fw_report_add_table(report, "leaves", FW_FOR_ALL);
    fw_table_limit(table, report->settings->top, DEFAULT_LEAVES);
    fw_add_name_column(table);
    fw_add_weight_columns(table, selection, "self", "Self");
    fw_add_function_columns(table, "Running leaf");

    g_autofree fw_frame_id *keys =
        fw_function_keys(selection->profile, selection->column, selection->settings.split_states);
    g_autoptr(GArray) functions = fw_rank_functions(selection, keys, FW_SORT_SELF);
    for (unsigned i = 0; i < functions->len; i++) {
        const fw_ranked *function = &g_array_index(functions, fw_ranked, i);
        if (function->cost.self == 0)
            break;
        fw_table_add_text(table, function->frame->name);
        fw_add_weight_cells(table, selection, function->cost.self);
        fw_add_function_cells(table, selection, function->frame);
    }
}

bool fw_build_summary(fw_report *report, const fw_selection *selection, fw_error **error)
{
    add_totals(report, selection);
    if (!add_buckets(report, selection, error))
        return false;
    add_leaves(report, selection);
    if (selection->total == 0)
        fw_report_add_remark(report, "Nothing was running: every selected stack is idle.");
    return true;
}
