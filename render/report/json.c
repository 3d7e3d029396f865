#include "report/json.h"

#define INDENT "  "

static void new_line(const fw_json_writer *writer)
{
    fw_sink_put(writer->sink, "\n");
    for (unsigned i = 0; i < writer->depth; i++)
        fw_sink_put(writer->sink, INDENT);
}

/* jansson starts its lines at the margin, and writes no other newline. */
static int write_indented(const char *data, size_t size, void *closure)
{
    const fw_json_writer *writer = closure;
    for (const char *end; (end = memchr(data, '\n', size)); data = end + 1) {
        fw_sink_write(writer->sink, data, (size_t)(end - data));
        new_line(writer);
        size -= (size_t)(end + 1 - data);
    }
    return fw_json_to_sink(data, size, writer->sink);
}

static void write_value(fw_json_writer *writer, const json_t *value)
{
    json_dump_callback(value, write_indented, writer, writer->flags);
}

static bool needs_escapes(const char *text)
{
    while (*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\')
        text++;
    return *text != '\0';
}

/* Nearly all cells are plain text or whole numbers, which are quicker to write without jansson. */
static void write_text(fw_json_writer *writer, const char *text)
{
    if (needs_escapes(text)) {
        g_autofree char *valid = g_utf8_make_valid(text, -1);
        json_auto_t *value = json_string(valid);
        write_value(writer, value);
        return;
    }
    fw_sink_put(writer->sink, "\"");
    fw_sink_put(writer->sink, text);
    fw_sink_put(writer->sink, "\"");
}

static void write_number(fw_json_writer *writer, double number)
{
    if (fw_is_small_whole(number)) {
        fw_sink_put(writer->sink, fw_format_decimal(number).text);
        return;
    }
    json_auto_t *value = fw_number_to_json(number);
    write_value(writer, value);
}

/* `key` is NULL in an array. */
static void start_item(fw_json_writer *writer, const char *key)
{
    if (!writer->is_empty)
        fw_sink_put(writer->sink, ",");
    writer->is_empty = false;
    new_line(writer);
    if (key) {
        write_text(writer, key);
        fw_sink_put(writer->sink, ": ");
    }
}

static void open_item(fw_json_writer *writer, const char *key, const char *bracket)
{
    start_item(writer, key);
    fw_sink_put(writer->sink, bracket);
    writer->depth++;
    writer->is_empty = true;
}

static void close_item(fw_json_writer *writer, const char *bracket)
{
    writer->depth--;
    if (!writer->is_empty)
        new_line(writer);
    fw_sink_put(writer->sink, bracket);
    writer->is_empty = false;
}

fw_json_writer fw_json_start(const fw_report *report, fw_sink *sink)
{
    /* Fifteen digits print 0.1 as 0.1; only whole numbers past 64 bits need all seventeen. */
    int digits = json_number_value(json_object_get(report->facts, "total")) >= 1e15 ? 17 : 15;
    /* As ASCII, no control character of any range reaches a terminal. */
    size_t flags = JSON_INDENT(strlen(INDENT)) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(digits);
    fw_sink_put(sink, "{");
    return (fw_json_writer){sink, flags | JSON_ENCODE_ANY, .depth = 1, .is_empty = true};
}

void fw_json_finish(fw_json_writer *writer)
{
    close_item(writer, "}\n");
}

void fw_json_add_value(fw_json_writer *writer, const char *key, const json_t *value)
{
    if (!value)
        return;
    start_item(writer, key);
    write_value(writer, value);
}

void fw_json_add_facts(fw_json_writer *writer, const fw_report *report)
{
    const char *key;
    json_t *value;
    json_object_foreach(report->facts, key, value) fw_json_add_value(writer, key, value);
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
    open_item(writer, NULL, "{");
    for (size_t column = 0; column < table->columns->len; column++) {
        if (!has_member(table, row, column))
            continue;
        const fw_column *about = fw_table_column(table, column);
        if (g_strcmp0(about->group, group) != 0) {
            if (group)
                close_item(writer, "}");
            group = about->group;
            if (group)
                open_item(writer, group, "{");
        }
        start_item(writer, about->key);
        if (fw_column_is_numeric(about))
            write_number(writer, fw_table_cell(table, row, column).number);
        else
            write_text(writer, fw_table_cell(table, row, column).text);
    }
    if (group)
        close_item(writer, "}");
    close_item(writer, "}");
}

void fw_json_add_table(fw_json_writer *writer, const fw_table *table)
{
    open_item(writer, table->key, "[");
    for (size_t row = 0; row < fw_table_rows_for(table, FW_FOR_JSON) && !writer->sink->error; row++)
        add_row(writer, table, row);
    close_item(writer, "]");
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
    open_item(writer, key, "{");
    fw_json_add_facts(writer, report);
    fw_json_add_tables(writer, report);
    close_item(writer, "}");
}

void fw_print_json(const fw_report *report, fw_sink *sink)
{
    fw_json_writer writer = fw_json_start(report, sink);
    fw_json_add_facts(&writer, report);
    fw_json_add_tables(&writer, report);
    fw_json_finish(&writer);
}
