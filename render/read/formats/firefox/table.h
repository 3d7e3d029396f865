/*
 * A table of numbers, from either of its shapes: the processed {"stack": [...], "time": [...]} or
 * the raw {"schema": {"stack": 0, "time": 1}, "data": [[...], ...]}.
 */
#pragma once

#include "read/formats/firefox/input.h"

#include <math.h>

/* The columns that are of use, in whichever table. */
typedef enum fw_ff_column {
    FW_FF_STACK,
    FW_FF_WEIGHT,
    FW_FF_TIME,
    FW_FF_TIME_DELTA,
    FW_FF_CPU_DELTA,
    FW_FF_MEMORY_ADDRESS,
    FW_FF_FRAME,
    FW_FF_PREFIX,
    FW_FF_PREFIX_OFFSET,
    FW_FF_FUNC,
    FW_FF_LOCATION,
    FW_FF_CATEGORY,
    FW_FF_SUBCATEGORY,
    FW_FF_IMPLEMENTATION,
    FW_FF_INLINE_DEPTH,
    FW_FF_LINE,
    FW_FF_LIB,
    FW_FF_NAME,
    FW_FF_TYPE,
    FW_FF_IS_JS,
    FW_FF_RESOURCE,
    FW_FF_FILE_NAME,
    FW_FF_SOURCE,
    FW_FF_LINE_NUMBER,
    FW_FF_COLUMN_NUMBER,
    FW_FF_SOURCE_NAME,
    FW_FF_FLAGS,
    FW_FF_COLUMNS,
} fw_ff_column;

typedef enum fw_ff_table_id {
    FW_FF_SAMPLES, /* these three have stacks and weights */
    FW_FF_JS_ALLOCATIONS,
    FW_FF_NATIVE_ALLOCATIONS,
    FW_FF_STACKS,
    FW_FF_FRAMES,
    FW_FF_FUNCS,
    FW_FF_RESOURCES,
    FW_FF_SOURCES,
    FW_FF_TABLES,
} fw_ff_table_id;

typedef struct fw_ff_table {
    GArray *columns[FW_FF_COLUMNS]; /* double; NULL if the table has no such column */
    uint32_t rows;
    fw_slice weight_type;
} fw_ff_table;

/* The table that a member of this name holds, or FW_FF_TABLES. */
fw_ff_table_id fw_ff_table_named(fw_slice key);
const char *fw_ff_table_name(fw_ff_table_id id);
const char *fw_ff_column_name(fw_ff_column column);

/* NULL if it is absent, or if the input ends before enough of it is known to rely on. */
fw_ff_table *fw_ff_table_read(fw_ff_input *input, fw_ff_table_id id);

/* NAN for null, which is also what a column that is missing holds. */
static inline double fw_ff_cell(const fw_ff_table *table, fw_ff_column column, uint32_t row)
{
    const GArray *cells = table->columns[column];
    return cells && row < cells->len ? g_array_index(cells, double, row) : NAN;
}

/* Whether a cell is the number of one of `count` rows. */
static inline bool fw_ff_is_row(double cell, size_t count)
{
    return cell >= 0 && cell < (double)count && cell == (double)(uint32_t)cell;
}
