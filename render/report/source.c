/* `source`: the hottest functions, line by line. */
#include "report/source.h"

#include "base/printable.h"
#include "report/report.h"

enum {
    CONTEXT = 3,
    MOST_FOR_PEOPLE = 40, /* lines with weight, of one function */
};

static void add_figure(fw_table *table, double weight, bool is_shown)
{
    fw_table_add_number(table, is_shown && weight > 0 ? weight : NAN);
}

static void add_listed_row(fw_table *table, const fw_listing *listing, const fw_listed_line *line)
{
    g_autofree char *number = line->number ? g_strdup_printf("%d", line->number) : g_strdup("…");
    add_figure(table, line->cost.self, true);
    add_figure(table, line->cost.self, true);
    add_figure(table, line->cost.total, listing->has_totals);
    fw_table_add_text(table, line->is_hot ? ">>" : "");
    fw_table_add_text(
        table, listing->has_other_files ? fw_slice_file_name(fw_slice_of(line->file)).data : "");
    fw_table_add_text(table, number);
    fw_table_add_text(table, line->text ? line->text : "");
    fw_table_add_text(table, line->file);
    fw_table_add_number(table, line->number);
}

void fw_tabulate_listing(fw_pool *pool, fw_table *table, const fw_listing *listing,
                         const fw_selection *selection)
{
    fw_unit unit = selection->metric.unit;
    const fw_column columns[] = {
        {NULL, "Self", FW_COLUMN_VALUE, .unit = unit},
        {NULL, "Self %", FW_COLUMN_SHARE, .whole = selection->total},
        {NULL, "Total", FW_COLUMN_VALUE, .unit = unit},
        {NULL, "Hot", .type = FW_COLUMN_WORD},
        {NULL, "File", .type = FW_COLUMN_LOCATION},
        {NULL, "Line", FW_COLUMN_FIGURE, .is_linked = true},
        {NULL, "Source", .type = FW_COLUMN_CODE},
        {"file", NULL, .type = FW_COLUMN_LOCATION},
        {"line", NULL, .type = FW_COLUMN_VALUE},
    };
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
    table->heading = (fw_heading){fw_pool_take(pool, fw_printable(listing->function->name)),
                                  fw_pool_take(pool, g_strdup(listing->file)),
                                  fw_pool_take(pool, fw_describe_listing(listing, selection)),
                                  listing->function->line};
    for (unsigned i = 0; i < listing->lines->len; i++) {
        const fw_listed_line *line = &g_array_index(listing->lines, fw_listed_line, i);
        if (line->follows_gap && listing->has_text)
            add_listed_row(table, listing, &(fw_listed_line){.file = ""});
        add_listed_row(table, listing, line);
    }
}

static fw_table *add_table(fw_report *report, const char *key, fw_audience audience)
{
    const fw_column columns[] = {
        {"name", NULL, .type = FW_COLUMN_NAME},   {"file", NULL, .type = FW_COLUMN_LOCATION},
        {"line", NULL, .type = FW_COLUMN_VALUE},  {"self", NULL, .type = FW_COLUMN_VALUE},
        {"total", NULL, .type = FW_COLUMN_VALUE},
    };
    fw_table *table = fw_report_add_table(report, key, audience);
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
    return table;
}

static void add_cells(fw_table *table, const char *name, const char *file, int line, fw_cost cost)
{
    fw_table_add_text(table, name);
    fw_table_add_text(table, file);
    fw_table_add_number(table, line > 0 ? (double)line : NAN);
    fw_table_add_number(table, cost.self);
    fw_table_add_number(table, cost.total);
}

static void add_for_programs(fw_table *functions, fw_table *lines, const fw_listing *listing)
{
    const char *name = listing->function->name;
    add_cells(functions, name, listing->file, listing->function->line, listing->cost);
    for (unsigned i = 0; i < listing->lines->len; i++) {
        const fw_listed_line *line = &g_array_index(listing->lines, fw_listed_line, i);
        add_cells(lines, name, line->file, line->number, line->cost);
        fw_table_add_text(lines, line->is_hot ? "hot" : "");
        fw_table_add_text(lines, line->text ? line->text : "");
    }
}

bool fw_build_source(fw_report *report, const fw_selection *selection, fw_error **error)
{
    const fw_source_settings *settings = &report->settings->source;
    g_autoptr(fw_pool) pool = fw_pool_new();
    const fw_line_costs *costs = fw_line_costs_new(pool, selection->profile, selection->column);
    const GArray *chosen = fw_choose_functions(pool, costs, selection, settings, error);
    if (!chosen)
        return false;

    const fw_column more[] = {{"mark", NULL, .type = FW_COLUMN_WORD},
                              {"text", NULL, .type = FW_COLUMN_CODE}};
    fw_table *functions = add_table(report, "functions", FW_FOR_JSON);
    fw_table *lines = add_table(report, "lines", FW_FOR_JSON | FW_FOR_CSV);
    fw_table_add_columns(lines, more, G_N_ELEMENTS(more));
    fw_folders *folders = fw_folders_new(pool, settings->folders);
    bool lacks_text = false;
    bool lacks_lines = false;
    for (unsigned i = 0; i < chosen->len; i++) {
        fw_frame_id function = g_array_index(chosen, fw_frame_id, i);
        fw_listing whole =
            fw_list_function(pool, costs, function, (fw_listing_rules){folders, 0, CONTEXT});
        fw_listing shown = fw_list_function(pool, costs, function,
                                            (fw_listing_rules){folders, MOST_FOR_PEOPLE, CONTEXT});
        add_for_programs(functions, lines, &whole);
        fw_tabulate_listing(report->pool, fw_report_add_table(report, NULL, FW_FOR_PEOPLE), &shown,
                            selection);
        lacks_text |= !shown.has_text;
        lacks_lines |= shown.lines->len < whole.lines->len;
    }
    if (lacks_text)
        fw_report_add_remark(report,
                             "Some source was not found; --source names a folder to look in.");
    if (lacks_lines)
        fw_report_add_remark(
            report, "The lightest lines of a long function are left out; JSON and CSV have all.");
    return true;
}
