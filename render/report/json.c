#include "report/report.h"

static json_t *ensure_group(json_t *object, const char *group)
{
    if (group && !json_object_get(object, group))
        json_object_set_new(object, group, json_object());
    return group ? json_object_get(object, group) : object;
}

static json_t *row_to_json(const fw_table *table, size_t row)
{
    json_t *object = json_object();
    for (size_t column = 0; column < table->columns->len; column++) {
        const fw_column *about = fw_table_column(table, column);
        fw_cell cell = fw_table_cell(table, row, column);
        if (about->key && fw_table_is_known(table, row, column))
            json_object_set_new(ensure_group(object, about->group), about->key,
                                fw_column_is_numeric(about) ? fw_number_to_json(cell.number)
                                                            : json_string(cell.text));
    }
    return object;
}

json_t *fw_report_to_json(const fw_report *report)
{
    json_t *document = json_deep_copy(report->facts);
    for (unsigned i = 0; i < report->tables->len; i++) {
        const fw_table *table = g_ptr_array_index(report->tables, i);
        if (!(table->audience & FW_FOR_JSON))
            continue;
        json_t *rows = json_array();
        for (size_t row = 0; row < fw_table_rows_for(table, FW_FOR_JSON); row++)
            json_array_append_new(rows, row_to_json(table, row));
        json_object_set_new(document, table->key, rows);
    }
    return document;
}

void fw_print_json(const fw_report *report, fw_sink *sink)
{
    json_auto_t *document = fw_report_to_json(report);
    /* Fifteen digits print 0.1 as 0.1; only whole numbers past 64 bits need all seventeen. */
    int digits = json_number_value(json_object_get(document, "total")) >= 1e15 ? 17 : 15;
    /* As ASCII, no control character of any range reaches a terminal. */
    json_dump_callback(document, fw_json_to_sink, sink,
                       JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(digits));
    fw_sink_put(sink, "\n");
}
