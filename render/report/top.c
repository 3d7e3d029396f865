/* `top`: functions by cost. */
#include "model/costs.h"
#include "report/report.h"

#include <math.h>

enum {
    DEFAULT_ROWS = 20
};

typedef struct row {
    const fw_frame *frame;
    fw_cost cost;
} row;

static int descending(double a, double b)
{
    return (a < b) - (a > b);
}

static int compare_rows(gconstpointer left, gconstpointer right, gpointer sort)
{
    const row *a = left;
    const row *b = right;
    int by_self = descending(a->cost.self, b->cost.self);
    int by_total = descending(a->cost.total, b->cost.total);
    int order = 0;
    if (*(fw_sort *)sort == FW_SORT_SELF)
        order = by_self ? by_self : by_total;
    else if (*(fw_sort *)sort == FW_SORT_TOTAL)
        order = by_total ? by_total : by_self;
    return order ? order : fw_frame_compare(a->frame, b->frame);
}

static GArray *list_rows(const fw_selection *selection, fw_sort sort)
{
    const fw_profile *profile = selection->profile;
    g_autofree fw_frame_id *keys =
        fw_function_keys(profile, selection->column, selection->split_states);
    g_autofree fw_cost *costs = fw_costs(profile, selection->column, keys);

    GArray *rows = g_array_new(FALSE, FALSE, sizeof(row));
    for (fw_frame_id id = 1; id < fw_frames_count(&profile->frames); id++) {
        row r = {fw_profile_frame(profile, id), costs[id]};
        /* A thread is no function, but its own weight has to be listed for the rows to add up. */
        if (r.frame->kind == FW_KIND_THREAD ? r.cost.self > 0 : r.cost.total > 0)
            g_array_append_val(rows, r);
    }
    g_array_sort_with_data(rows, compare_rows, &sort);
    return rows;
}

static void add_columns(fw_table *table, const fw_selection *selection)
{
    fw_unit unit = selection->metric.unit;
    const fw_column columns[] = {
        {"name", NULL, .type = FW_COLUMN_NAME},
        {"self", "Self", FW_COLUMN_VALUE, .unit = unit},
        {NULL, "Self %", FW_COLUMN_SHARE, .whole = selection->total},
        {"total", "Total", FW_COLUMN_VALUE, .unit = unit},
        {NULL, "Total %", FW_COLUMN_SHARE, .whole = selection->total},
        {NULL, "Function", .type = FW_COLUMN_NAME},
        {"state", "State", .type = FW_COLUMN_WORD},
        {"kind", "Kind", .type = FW_COLUMN_WORD},
        {NULL, "Location", .type = FW_COLUMN_LOCATION},
        {"module", NULL, .type = FW_COLUMN_LOCATION},
        {"file", NULL, .type = FW_COLUMN_LOCATION},
        {"line", NULL, .type = FW_COLUMN_VALUE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        fw_table_add_column(table, columns[i]);
}

static void add_row(fw_table *table, const fw_selection *selection, const row *r)
{
    const fw_frame *frame = r->frame;
    g_autofree char *location = fw_frame_location(frame);
    fw_table_add_text(table, frame->name);
    fw_table_add_number(table, r->cost.self);
    fw_table_add_number(table, r->cost.self);
    fw_table_add_number(table, r->cost.total);
    fw_table_add_number(table, r->cost.total);
    fw_table_add_text(table, frame->name);
    fw_table_add_text(table, selection->split_states ? fw_state_name(frame->state) : "");
    fw_table_add_text(table, fw_kind_name(frame->kind));
    fw_table_add_text(table, *location ? location : frame->module);
    fw_table_add_text(table, frame->module);
    fw_table_add_text(table, frame->file);
    fw_table_add_number(table, frame->line > 0 ? (double)frame->line : NAN);
}

bool fw_build_top(fw_report *report, const fw_selection *selection, const fw_options *options,
                  G_GNUC_UNUSED fw_error **error)
{
    fw_table *table = fw_report_add_table(report, "functions");
    if (options->top > 0)
        table->rows_for_people = table->rows_for_programs = (size_t)options->top;
    else if (options->top < 0)
        table->rows_for_people = DEFAULT_ROWS;

    add_columns(table, selection);
    g_autoptr(GArray) rows = list_rows(selection, options->sort);
    for (unsigned i = 0; i < rows->len; i++)
        add_row(table, selection, &g_array_index(rows, row, i));
    return true;
}
