#include "report/json.h"

fw_json_writer fw_json_start(const fw_report *report, fw_sink *sink)
{
    /* Fifteen digits print 0.1 as 0.1; only whole numbers past 64 bits need all seventeen. */
    int digits = json_number_value(json_object_get(report->facts, "total")) >= 1e15 ? 17 : 15;
    /* As ASCII, no control character of any range reaches a terminal. */
    fw_json_writer writer = {sink, .flags = JSON_INDENT(2) | JSON_ENSURE_ASCII |
                                            JSON_REAL_PRECISION(digits)};
    fw_json_open(&writer, NULL, "{");
    fw_json_add_members(&writer, report->facts);
    return writer;
}

/* JSON has no infinity. */
static bool has_member(const fw_table *table, size_t row, size_t column)
{
    const fw_column *about = fw_table_column(table, column);
    if (!about->key)
        return false;
    fw_cell cell = fw_table_cell(table, row, column);
    return fw_column_is_numeric(about) ? isfinite(cell.number) : cell.text != NULL;
}

static void add_row(fw_json_writer *writer, const fw_table *table, size_t row)
{
    const char *group = NULL;
    fw_json_open(writer, NULL, "{");
    for (size_t column = 0; column < table->columns->len; column++) {
        const fw_column *about = fw_table_column(table, column);
        if (!has_member(table, row, column)) {
            if (about->has_nulls)
                fw_json_add_value(writer, about->key, json_null());
            continue;
        }
        if (g_strcmp0(about->group, group) != 0) {
            if (group)
                fw_json_close(writer, "}");
            group = about->group;
            if (group)
                fw_json_open(writer, group, "{");
        }
        if (fw_column_is_numeric(about))
            fw_json_add_number(writer, about->key, fw_table_cell(table, row, column).number);
        else
            fw_json_add_text(writer, about->key, fw_table_cell(table, row, column).text);
    }
    if (group)
        fw_json_close(writer, "}");
    fw_json_close(writer, "}");
}

void fw_json_add_table(fw_json_writer *writer, const fw_table *table)
{
    fw_json_open(writer, table->key, "[");
    for (size_t row = 0; row < fw_table_rows_for(table, FW_FOR_JSON) && !writer->sink->error; row++)
        add_row(writer, table, row);
    fw_json_close(writer, "]");
}

void fw_json_add_tables(fw_json_writer *writer, const fw_report *report)
{
    for (unsigned i = 0; i < report->tables->len; i++) {
        const fw_table *table = g_ptr_array_index(report->tables, i);
        if (table->audience & FW_FOR_JSON)
            fw_json_add_table(writer, table);
    }
}

void fw_json_add_report(fw_json_writer *writer, const char *key, const fw_report *report)
{
    fw_json_open(writer, key, "{");
    fw_json_add_members(writer, report->facts);
    fw_json_add_tables(writer, report);
    fw_json_close(writer, "}");
}

void fw_print_json(const fw_report *report, fw_sink *sink)
{
    fw_json_writer writer = fw_json_start(report, sink);
    fw_json_add_tables(&writer, report);
    fw_json_close(&writer, "}");
}
