#include "read/formats/firefox/table.h"

#define HAS(column) (1U << FW_FF_##column)
#define TIMES (HAS(TIME) | HAS(TIME_DELTA))
#define WEIGHED (HAS(STACK) | HAS(WEIGHT) | TIMES)

#define GIVEN_TWICE "a column that is given twice keeps its first values"

enum {
    WIDEST_ROW = 64, /* Gecko's have 8 cells at most */
    BATCH = 256,
};

static const char *const column_names[FW_FF_COLUMNS] = {
    [FW_FF_STACK] = "stack",
    [FW_FF_WEIGHT] = "weight",
    [FW_FF_TIME] = "time",
    [FW_FF_TIME_DELTA] = "timeDeltas",
    [FW_FF_CPU_DELTA] = "threadCPUDelta",
    [FW_FF_MEMORY_ADDRESS] = "memoryAddress",
    [FW_FF_FRAME] = "frame",
    [FW_FF_PREFIX] = "prefix",
    [FW_FF_PREFIX_OFFSET] = "prefixOffset",
    [FW_FF_FUNC] = "func",
    [FW_FF_LOCATION] = "location",
    [FW_FF_CATEGORY] = "category",
    [FW_FF_SUBCATEGORY] = "subcategory",
    [FW_FF_IMPLEMENTATION] = "implementation",
    [FW_FF_INLINE_DEPTH] = "inlineDepth",
    [FW_FF_LINE] = "line",
    [FW_FF_LIB] = "lib",
    [FW_FF_NAME] = "name",
    [FW_FF_TYPE] = "type",
    [FW_FF_IS_JS] = "isJS",
    [FW_FF_RESOURCE] = "resource",
    [FW_FF_FILE_NAME] = "fileName",
    [FW_FF_SOURCE] = "source",
    [FW_FF_LINE_NUMBER] = "lineNumber",
    [FW_FF_COLUMN_NUMBER] = "columnNumber",
    [FW_FF_SOURCE_NAME] = "filename",
    [FW_FF_FLAGS] = "flags",
};

static const struct {
    const char *name;
    uint32_t columns;
} tables[FW_FF_TABLES] = {
    [FW_FF_SAMPLES] = {"samples", WEIGHED | HAS(CPU_DELTA)},
    [FW_FF_JS_ALLOCATIONS] = {"jsAllocations", WEIGHED},
    [FW_FF_NATIVE_ALLOCATIONS] = {"nativeAllocations", WEIGHED | HAS(MEMORY_ADDRESS)},
    [FW_FF_STACKS] = {"stackTable", HAS(FRAME) | HAS(PREFIX) | HAS(PREFIX_OFFSET)},
    [FW_FF_FRAMES] = {"frameTable", HAS(FUNC) | HAS(LOCATION) | HAS(CATEGORY) | HAS(SUBCATEGORY) |
                                        HAS(IMPLEMENTATION) | HAS(INLINE_DEPTH) | HAS(LINE) |
                                        HAS(LIB) | HAS(FLAGS)},
    [FW_FF_FUNCS] = {"funcTable", HAS(NAME) | HAS(IS_JS) | HAS(RESOURCE) | HAS(FILE_NAME) |
                                      HAS(SOURCE) | HAS(LINE_NUMBER) | HAS(COLUMN_NUMBER) |
                                      HAS(FLAGS)},
    [FW_FF_RESOURCES] = {"resourceTable", HAS(LIB) | HAS(NAME) | HAS(TYPE)},
    [FW_FF_SOURCES] = {"sources", HAS(SOURCE_NAME)},
};

typedef struct reading {
    fw_ff_input *input;
    fw_ff_table_id id;
    fw_ff_table *table;
    uint32_t wanted; /* a bit for each column */
    uint32_t whole;  /* those that have been read to their end, or as null */

    /* Of the raw shape. If the rows come first, any position may turn out to be wanted. */
    bool has_schema;
    fw_ff_column meanings[WIDEST_ROW]; /* FW_FF_COLUMNS if the position is of no use */
    GArray *positions[WIDEST_ROW];     /* double; without the nulls at its end */
    bool has_other_types[WIDEST_ROW];
} reading;

fw_ff_table_id fw_ff_table_named(fw_slice key)
{
    fw_ff_table_id id = 0;
    while (id < FW_FF_TABLES && !fw_slice_is(key, tables[id].name))
        id++;
    return id;
}

const char *fw_ff_table_name(fw_ff_table_id id)
{
    return tables[id].name;
}

const char *fw_ff_column_name(fw_ff_column column)
{
    return column_names[column];
}

/* FW_FF_COLUMNS if it is not wanted. */
static fw_ff_column column_named(const reading *state, fw_slice key)
{
    fw_ff_column column = 0;
    while (column < FW_FF_COLUMNS &&
           !(state->wanted >> column & 1 && fw_slice_is(key, column_names[column])))
        column++;
    return column;
}

static void repair(const reading *state, fw_ff_column column, const char *text)
{
    if (fw_json_is_whole(state->input->json))
        fw_log_repair_at(state->input->reader->log, text, "'%s.%s'", tables[state->id].name,
                         column_names[column]);
}

static GArray *new_cells(const reading *state)
{
    fw_ff_hold(state->input, FW_FF_SMALL_RECORD);
    return fw_pool_array(state->input->reader->pool, sizeof(double));
}

/* Takes at least one cell and at most BATCH, and returns how many. */
static size_t read_cells(fw_ff_input *input, double *cells)
{
    uint32_t small[BATCH];
    size_t count = fw_json_small_numbers(input->json, small, BATCH);
    for (size_t i = 0; i < count; i++)
        cells[i] = small[i];
    if (count == 0)
        cells[count++] = fw_ff_read_number(input);
    return count;
}

static void read_column(reading *state, fw_ff_column column)
{
    fw_json *json = state->input->json;
    GArray *cells = fw_json_enter_array(json) ? new_cells(state) : NULL;
    while (cells && fw_json_next_item(json)) {
        double batch[BATCH];
        size_t count = read_cells(state->input, batch);
        if (fw_ff_hold(state->input, count * sizeof(double)))
            g_array_append_vals(cells, batch, (guint)count);
    }
    if (state->whole >> column & 1)
        repair(state, column, GIVEN_TWICE);
    else if (fw_json_is_whole(json)) {
        state->whole |= 1U << column;
        state->table->columns[column] = cells;
    }
}

static void read_schema(reading *state)
{
    fw_json *json = state->input->json;
    if (!fw_json_enter_object(json))
        return;
    for (fw_slice key; fw_json_next_key(json, &key);) {
        fw_ff_column column = column_named(state, key);
        if (column == FW_FF_COLUMNS)
            continue;
        double position = fw_json_number(json, NAN);
        if (fw_ff_is_row(position, WIDEST_ROW) && state->meanings[(int)position] == FW_FF_COLUMNS)
            state->meanings[(int)position] = column;
        else
            repair(state, column, "a column with no position of its own in the schema is left out");
    }
    state->has_schema = fw_json_is_whole(json);
}

static void read_cell(reading *state, size_t position)
{
    fw_json *json = state->input->json;
    fw_json_type type = fw_json_peek(json);
    bool is_of_use = position < WIDEST_ROW && type != FW_JSON_NULL &&
                     (!state->has_schema || state->meanings[position] != FW_FF_COLUMNS);
    if (!is_of_use || type != FW_JSON_NUMBER) {
        if (is_of_use)
            state->has_other_types[position] = true;
        fw_json_skip(json);
        return;
    }

    double cell = fw_ff_read_number(state->input);
    if (!state->positions[position])
        state->positions[position] = new_cells(state);
    GArray *cells = state->positions[position];
    uint32_t row = state->table->rows;
    if (!fw_ff_hold(state->input, (row + 1 - cells->len) * sizeof cell))
        return;
    while (cells->len < row)
        g_array_append_vals(cells, &(double){NAN}, 1);
    g_array_append_val(cells, cell);
}

static void read_rows(reading *state)
{
    fw_json *json = state->input->json;
    if (!fw_json_enter_array(json))
        return;
    while (fw_json_next_item(json) && fw_ff_hold(state->input, 1)) {
        bool is_present = fw_json_enter_array(json);
        for (size_t position = 0; is_present && fw_json_next_item(json); position++)
            read_cell(state, position);
        state->table->rows += fw_json_is_whole(json);
    }
}

static void apply_schema(reading *state)
{
    for (size_t position = 0; position < WIDEST_ROW; position++) {
        GArray *cells = state->positions[position];
        fw_ff_column column = state->meanings[position];
        if (column == FW_FF_COLUMNS)
            continue;
        if (state->has_other_types[position])
            repair(state, column, "a column's values that are not numbers are taken as null");
        if (state->table->columns[column])
            repair(state, column, GIVEN_TWICE);
        else
            state->table->columns[column] = cells ? cells : new_cells(state);
    }
    if (!state->has_schema && state->table->rows > 0)
        fw_json_repair(state->input->json, "a table that has rows and no schema is left out");
}

/* Weights that have slipped against their stacks would go unnoticed, unlike a wrong reference. */
static void count_rows(reading *state)
{
    fw_ff_table *table = state->table;
    for (fw_ff_column column = 0; column < FW_FF_COLUMNS; column++)
        if (table->columns[column])
            table->rows = MAX(table->rows, table->columns[column]->len);
    for (fw_ff_column column = FW_FF_STACK; column <= FW_FF_WEIGHT; column++)
        if (table->columns[column] && table->columns[column]->len < table->rows)
            repair(state, column, "a column that is too short is filled with nulls");
}

static void read_member(reading *state, fw_slice key)
{
    fw_ff_column column = column_named(state, key);
    if (column != FW_FF_COLUMNS)
        read_column(state, column);
    else if (fw_slice_is(key, "schema"))
        read_schema(state);
    else if (fw_slice_is(key, "data"))
        read_rows(state);
    else if (fw_slice_is(key, "weightType"))
        state->table->weight_type = fw_ff_read_text(state->input);
}

/* Samples stand alone, so some are of use without the rest, once it is known what they weigh. */
static bool is_of_use_when_cut(const reading *state)
{
    return state->wanted & HAS(STACK) &&
           (state->has_schema || (state->whole & HAS(STACK) && state->whole & HAS(WEIGHT) &&
                                  state->table->weight_type.size > 0));
}

fw_ff_table *fw_ff_table_read(fw_ff_input *input, fw_ff_table_id id)
{
    if (!fw_json_enter_object(input->json) || !fw_ff_hold(input, sizeof(fw_ff_table)))
        return NULL;

    fw_ff_table *table = FW_POOL_ZEROS(input->reader->pool, fw_ff_table, 1);
    reading state = {input, id, table, .wanted = tables[id].columns};
    if (!fw_reader_keeps_order(input->reader))
        state.wanted &= ~TIMES;
    for (size_t position = 0; position < WIDEST_ROW; position++)
        state.meanings[position] = FW_FF_COLUMNS;

    for (fw_slice key; fw_json_next_key(input->json, &key);)
        read_member(&state, key);
    apply_schema(&state);
    if (!state.has_schema)
        count_rows(&state);
    bool is_of_use = fw_json_is_whole(input->json) || is_of_use_when_cut(&state);
    return is_of_use ? table : NULL;
}
