/*
 * Reports as CSV, in base units. A file has one header, so a report of several tables gets the
 * union of their columns and a first column, `section`, that says which table a row is from.
 */
#include "report/report.h"

#include <string.h>

static void write_text(fw_sink *sink, const char *text)
{
    g_autofree char *printable = fw_printable(text);
    /* A spreadsheet would take these for the start of a formula. */
    char first = printable[strspn(printable, " ")];
    bool is_formula = first != '\0' && strchr("=+-@", first);
    bool is_quoted = is_formula || strpbrk(printable, ",;\"");

    g_autoptr(GString) field = g_string_new(printable);
    g_string_replace(field, "\"", "\"\"", 0);
    fw_sink_join(sink, is_quoted ? "\"" : "", is_formula ? "'" : "", field->str,
                 is_quoted ? "\"" : "", NULL);
}

static void write_number(fw_sink *sink, double number)
{
    if (fw_is_small_whole(number)) {
        fw_sink_put(sink, fw_format_decimal(number).text);
        return;
    }
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    bool is_large = number >= 1e15 || number <= -1e15;
    fw_sink_put(sink, g_ascii_formatd(text, sizeof text, is_large ? "%.17g" : "%.15g", number));
}

static void write_cell(fw_sink *sink, const fw_table *table, size_t row, size_t column)
{
    if (column == table->columns->len || !fw_table_is_known(table, row, column))
        return;
    if (fw_column_is_numeric(fw_table_column(table, column)))
        write_number(sink, fw_table_cell(table, row, column).number);
    else
        write_text(sink, fw_table_cell(table, row, column).text);
}

static void write_rows(fw_sink *sink, const fw_table *table, const GPtrArray *keys,
                       bool has_sections)
{
    g_autofree size_t *columns = g_new(size_t, keys->len);
    for (unsigned k = 0; k < keys->len; k++)
        columns[k] = fw_table_find_column(table, g_ptr_array_index(keys, k));
    for (size_t row = 0; row < fw_table_rows_for(table, FW_FOR_CSV); row++) {
        if (has_sections)
            fw_sink_join(sink, table->key, ",", NULL);
        for (unsigned k = 0; k < keys->len; k++) {
            write_cell(sink, table, row, columns[k]);
            fw_sink_put(sink, k + 1 < keys->len ? "," : "\n");
        }
    }
}

static GPtrArray *list_keys(const GPtrArray *tables)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < tables->len; i++) {
        const fw_table *table = g_ptr_array_index(tables, i);
        for (size_t column = 0; table->audience & FW_FOR_CSV && column < table->columns->len;
             column++) {
            const char *key = fw_table_column(table, column)->name;
            if (key && !g_ptr_array_find_with_equal_func(keys, key, g_str_equal, NULL))
                g_ptr_array_add(keys, g_strdup(key));
        }
    }
    return keys;
}

void fw_print_csv(const fw_report *report, fw_sink *sink)
{
    g_autoptr(GPtrArray) keys = list_keys(report->tables);
    bool has_sections = report->tables->len > 1;
    fw_sink_put(sink, has_sections ? "section," : "");
    for (unsigned k = 0; k < keys->len; k++) {
        write_text(sink, g_ptr_array_index(keys, k));
        fw_sink_put(sink, k + 1 < keys->len ? "," : "\n");
    }

    for (unsigned i = 0; i < report->tables->len; i++)
        write_rows(sink, g_ptr_array_index(report->tables, i), keys, has_sections);
}
