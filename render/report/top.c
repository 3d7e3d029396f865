/* `top`: functions by cost. */
#include "base/error.h"
#include "report/function_columns.h"
#include "report/report.h"
#include "transform/ranking.h"

enum {
    DEFAULT_ROWS = 20
};

typedef struct top {
    const fw_selection *selection;
    const fw_report_settings *settings;
    fw_table *table;
    GPtrArray *others; /* fw_cost per frame, for each further metric that has columns */
} top;

/* People have the chosen metric already; programs get every one under its own name. */
static void add_all_metrics(top *t, const fw_frame_id *keys)
{
    const fw_profile *profile = t->selection->profile;
    for (int column = 0; column < fw_profile_metric_count(profile); column++) {
        const fw_metric *metric = fw_profile_metric(profile, column);
        if (metric->role == FW_ROLE_CALLS)
            continue;
        const char *const parts[] = {"self", "total"};
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
            g_autofree char *key = g_strconcat(metric->name, "_", parts[i], NULL);
            g_autofree char *heading = g_strconcat(metric->name, " ", parts[i], NULL);
            fw_column added = {key, column == t->selection->column ? NULL : heading,
                               FW_COLUMN_VALUE, .unit = metric->unit};
            fw_table_add_columns(t->table, &added, 1);
        }
        g_ptr_array_add(t->others, fw_costs(profile, column, keys));
    }
}

static void add_columns(top *t, const fw_frame_id *keys)
{
    const fw_report_settings *settings = t->settings;
    bool shows_averages = settings->sort == FW_SORT_AVERAGE || settings->all_metrics;
    fw_unit unit = t->selection->metric.unit;
    const fw_column per_call[] = {
        {"calls", "Calls", .type = FW_COLUMN_VALUE},
        {"average", shows_averages ? "Self/call" : NULL, FW_COLUMN_VALUE, .unit = unit},
        {NULL, shows_averages ? "Total/call" : NULL, FW_COLUMN_VALUE, .unit = unit},
    };
    fw_add_name_column(t->table);
    fw_add_weight_columns(t->table, t->selection, "self", "Self");
    fw_add_weight_columns(t->table, t->selection, "total", "Total");
    fw_table_add_columns(t->table, per_call, G_N_ELEMENTS(per_call));
    if (settings->all_metrics)
        add_all_metrics(t, keys);
    fw_add_function_columns(t->table, "Function");
}

static fw_cost other_cost(const top *t, unsigned metric, const fw_ranked *function)
{
    return ((const fw_cost *)g_ptr_array_index(t->others, metric))[function->id];
}

static bool is_listed(const top *t, const fw_ranked *function)
{
    fw_kinds kinds = t->settings->kinds;
    bool has_figures = function->cost.total != 0 || function->cost.self != 0 || function->calls > 0;
    for (unsigned i = 0; i < t->others->len; i++)
        has_figures |= other_cost(t, i, function).total != 0;
    return has_figures && (!kinds || fw_kinds_has(kinds, function->frame->kind));
}

static void add_row(const top *t, const fw_ranked *function)
{
    fw_table_add_text(t->table, function->frame->name);
    fw_add_weight_cells(t->table, t->selection, function->cost.self);
    fw_add_weight_cells(t->table, t->selection, function->cost.total);
    bool is_called = !function->frame->is_line || function->frame->sampled_line == 0;
    fw_table_add_number(t->table, is_called ? function->calls : NAN);
    fw_table_add_number(t->table, function->per_call.self);
    fw_table_add_number(t->table, function->per_call.total);
    for (unsigned i = 0; i < t->others->len; i++) {
        fw_table_add_number(t->table, other_cost(t, i, function).self);
        fw_table_add_number(t->table, other_cost(t, i, function).total);
    }
    fw_add_function_cells(t->table, t->selection, function->frame);
}

static bool fail_no_such_kind(const fw_report_settings *settings, fw_error **error)
{
    g_autofree char *kinds = fw_kinds_list(settings->kinds);
    return fw_fail(error, FW_ERROR_INPUT,
                   "--kind %s leaves nothing; `flamewright info` lists the profile's kinds", kinds);
}

bool fw_build_top(fw_report *report, const fw_selection *selection, fw_error **error)
{
    const fw_report_settings *settings = report->settings;
    const fw_profile *profile = selection->profile;
    if ((settings->sort == FW_SORT_CALLS || settings->sort == FW_SORT_AVERAGE) &&
        fw_profile_calls(profile) == FW_NO_METRIC)
        return fw_fail(error, FW_ERROR_INPUT,
                       "this profile does not count calls; use --sort self, total or name");

    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    g_autofree fw_frame_id *keys =
        fw_function_keys(profile, selection->column, selection->settings.split_states);
    top t = {selection, settings, fw_report_add_table(report, "functions", FW_FOR_ALL), others};
    fw_table_limit(t.table, settings->top, DEFAULT_ROWS);
    add_columns(&t, keys);

    g_autoptr(GArray) functions = fw_rank_functions(selection, keys, settings->sort);
    for (unsigned i = 0; i < functions->len; i++)
        if (is_listed(&t, &g_array_index(functions, fw_ranked, i)))
            add_row(&t, &g_array_index(functions, fw_ranked, i));
    return t.table->rows > 0 || !settings->kinds || fail_no_such_kind(settings, error);
}
