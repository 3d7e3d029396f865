#include "report/table.h"

#include "base/printable.h"

#include <math.h>

fw_table *fw_table_new(fw_pool *pool, const char *key, fw_audience audience)
{
    return FW_POOL_NEW(pool, fw_table, .key = key, .audience = audience,
                       .branches = fw_pool_array(pool, sizeof(fw_branch)),
                       .sections = fw_pool_array(pool, sizeof(fw_section)),
                       .columns = fw_pool_array(pool, sizeof(fw_column)),
                       .keyed.array = fw_pool_array(pool, sizeof(fw_cell)),
                       .unkeyed.array = fw_pool_array(pool, sizeof(fw_cell)),
                       .strings = fw_pool_texts(pool), .rows_for_people = SIZE_MAX,
                       .rows_for_programs = SIZE_MAX);
}

static const char *keep(fw_table *table, const char *text)
{
    return text && *text ? g_string_chunk_insert_const(table->strings, text) : NULL;
}

void fw_table_add_columns(fw_table *table, const fw_column *columns, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fw_column column = columns[i];
        column.key = keep(table, column.key);
        column.heading = keep(table, column.heading);
        column.group = keep(table, column.group);
        g_autofree char *prefixed =
            column.group ? g_strconcat(column.group, "_", column.key, NULL) : NULL;
        column.name = prefixed ? keep(table, prefixed) : column.key;
        column.slot = column.key ? table->keyed.width++ : table->unkeyed.width++;
        g_array_append_val(table->columns, column);
    }
}

/* Moves on by one cell. Returns where that is stored, or NULL if no format will show it. */
static GArray *next_cell(fw_table *table)
{
    bool has_key = fw_table_column(table, table->next_column)->key != NULL;
    bool is_for_people = table->rows < table->rows_for_people;
    if (++table->next_column == table->columns->len) {
        table->next_column = 0;
        table->rows++;
    }
    return has_key ? table->keyed.array : is_for_people ? table->unkeyed.array : NULL;
}

void fw_table_add_text(fw_table *table, const char *text)
{
    GArray *cells = next_cell(table);
    if (cells)
        g_array_append_vals(cells, &(fw_cell){.text = keep(table, text)}, 1);
}

void fw_table_add_number(fw_table *table, double number)
{
    GArray *cells = next_cell(table);
    if (cells)
        g_array_append_vals(cells, &(fw_cell){.number = number}, 1);
}

void fw_table_limit(fw_table *table, int top, size_t fallback)
{
    if (top > 0)
        table->rows_for_people = table->rows_for_programs = (size_t)top;
    else if (top < 0)
        table->rows_for_people = fallback;
}

size_t fw_table_rows_for(const fw_table *table, fw_audience audience)
{
    size_t most = audience == FW_FOR_PEOPLE ? table->rows_for_people : table->rows_for_programs;
    return table->audience & audience ? MIN(table->rows, most) : 0;
}

void fw_table_end_section(fw_table *table, const char *words)
{
    g_array_append_vals(table->sections, &(fw_section){table->rows, words}, 1);
}

char *fw_table_remainder(const fw_table *table)
{
    size_t shown = fw_table_rows_for(table, FW_FOR_PEOPLE);
    if (shown == table->rows || !(table->audience & FW_FOR_PEOPLE))
        return NULL;
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0, start = shown; start < table->rows; i++) {
        fw_section section = i < table->sections->len
                                 ? g_array_index(table->sections, fw_section, i)
                                 : (fw_section){table->rows, "more"};
        if (section.end > start)
            g_ptr_array_add(parts, g_strconcat(fw_format_count((double)(section.end - start)).text,
                                               " ", section.words, NULL));
        start = MAX(start, section.end);
    }
    g_autofree char *list = fw_join_phrases(parts);
    return g_strconcat(shown > 0 ? "… and " : "No real change found: ", list, "; --top 0 lists all",
                       NULL);
}

char *fw_join_phrases(const GPtrArray *phrases)
{
    GString *list = g_string_new(NULL);
    for (unsigned i = 0; i < phrases->len; i++) {
        if (i > 0)
            g_string_append(list, i + 1 < phrases->len ? ", " : " and ");
        g_string_append(list, phrases->pdata[i]);
    }
    return g_string_free(list, FALSE);
}

size_t fw_table_find_column(const fw_table *table, const char *name)
{
    size_t column = 0;
    while (column < table->columns->len &&
           g_strcmp0(fw_table_column(table, column)->name, name) != 0)
        column++;
    return column;
}

bool fw_table_is_known(const fw_table *table, size_t row, size_t column)
{
    fw_cell cell = fw_table_cell(table, row, column);
    return fw_column_is_numeric(fw_table_column(table, column)) ? !isnan(cell.number)
                                                                : cell.text != NULL;
}

char *fw_table_link(const fw_table *table, size_t row, size_t column)
{
    if (!table->links || !fw_table_column(table, column)->is_linked)
        return NULL;
    const char *file = fw_table_cell(table, row, fw_table_find_column(table, "file")).text;
    double line = fw_table_cell(table, row, fw_table_find_column(table, "line")).number;
    return file ? fw_link_to(table->links, file, isnan(line) ? 0 : (int)line) : NULL;
}

char *fw_heading_place(const fw_heading *heading)
{
    return fw_printable_take(heading->line ? g_strdup_printf("%s:%d", heading->file, heading->line)
                                           : g_strdup(heading->file));
}

char *fw_table_show(const fw_table *table, size_t row, size_t column)
{
    const fw_column *about = fw_table_column(table, column);
    fw_cell cell = fw_table_cell(table, row, column);
    if (!fw_table_is_known(table, row, column))
        return g_strdup("");
    if (about->type == FW_COLUMN_VALUE)
        return g_strdup(fw_format_value(cell.number, about->unit).text);
    if (about->type == FW_COLUMN_SHARE)
        return g_strdup(fw_format_share(cell.number, about->whole, 2).text);
    return fw_printable(cell.text);
}

GArray *fw_table_columns_for_people(const fw_table *table)
{
    GArray *shown = g_array_new(FALSE, FALSE, sizeof(size_t));
    size_t rows = fw_table_rows_for(table, FW_FOR_PEOPLE);
    for (size_t column = 0; column < table->columns->len; column++) {
        size_t row = 0;
        while (row < rows && !fw_table_is_known(table, row, column))
            row++;
        if (row < rows && fw_table_column(table, column)->heading)
            g_array_append_val(shown, column);
    }
    return shown;
}
