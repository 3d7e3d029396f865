#include "read/formats/firefox/frames.h"

#include "base/limits.h"
#include "read/symbols/native_frame.h"

enum {
    LIBRARY = 1 /* the type of a resource that is one */
};

/*
 * The frames have `flags` from version 71, and the functions from 75. These bits say which cells of
 * a row count; the others hold 0. Two bits take the place of a whole column.
 */
static const uint8_t flag_bits[FW_FF_TABLES][FW_FF_COLUMNS] = {
    [FW_FF_FRAMES][FW_FF_INLINE_DEPTH] = 1 << 0, [FW_FF_FRAMES][FW_FF_LIB] = 1 << 1,
    [FW_FF_FRAMES][FW_FF_CATEGORY] = 1 << 2,     [FW_FF_FRAMES][FW_FF_SUBCATEGORY] = 1 << 2,
    [FW_FF_FRAMES][FW_FF_LINE] = 1 << 4,         [FW_FF_FUNCS][FW_FF_IS_JS] = 1 << 0,
    [FW_FF_FUNCS][FW_FF_RESOURCE] = 1 << 2,      [FW_FF_FUNCS][FW_FF_SOURCE] = 1 << 3,
    [FW_FF_FUNCS][FW_FF_LINE_NUMBER] = 1 << 4,   [FW_FF_FUNCS][FW_FF_COLUMN_NUMBER] = 1 << 5,
};

uint32_t fw_ff_drop_reference(const fw_ff_scope *scope, fw_ff_table_id table, fw_ff_column column,
                              uint32_t row)
{
    fw_log_repair_at(scope->reader->log, "a reference that leads nowhere is taken as unknown",
                     "thread %u, '%s.%s', row %u", scope->thread->number, fw_ff_table_name(table),
                     fw_ff_column_name(column), row);
    return FW_FF_NO_ROW;
}

/* NAN if the cell is absent, however the file's version says so. */
static double cell_of(const fw_ff_scope *scope, fw_ff_table_id id, fw_ff_column column,
                      uint32_t row)
{
    if (row == FW_FF_NO_ROW)
        return NAN;
    const fw_ff_table *table = scope->store.tables[id];
    if (!table->columns[FW_FF_FLAGS] || !flag_bits[id][column])
        return fw_ff_cell(table, column, row);

    double flags = fw_ff_cell(table, FW_FF_FLAGS, row);
    bool is_set = fw_ff_is_row(flags, UINT32_MAX) && (uint32_t)flags & flag_bits[id][column];
    if (column == FW_FF_INLINE_DEPTH || column == FW_FF_IS_JS)
        return is_set;
    return is_set ? fw_ff_cell(table, column, row) : NAN;
}

uint32_t fw_ff_follow(const fw_ff_scope *scope, fw_ff_table_id table, fw_ff_column column,
                      uint32_t row, fw_ff_table_id target)
{
    double cell = cell_of(scope, table, column, row);
    if (scope->store.tables[target] && fw_ff_is_row(cell, scope->store.tables[target]->rows))
        return (uint32_t)cell;
    return row == FW_FF_NO_ROW ? row : fw_ff_drop_reference(scope, table, column, row);
}

/* The same for what a function can do without. Null and -1 both stand for none. */
static uint32_t follow_if_any(const fw_ff_scope *scope, fw_ff_column column, uint32_t func,
                              fw_ff_table_id target)
{
    bool is_given = cell_of(scope, FW_FF_FUNCS, column, func) >= 0 && scope->store.tables[target];
    return is_given ? fw_ff_follow(scope, FW_FF_FUNCS, column, func, target) : FW_FF_NO_ROW;
}

/* The string that a cell refers to, with no more than shows it to be too long; empty for none. */
static fw_slice text_of(const fw_ff_scope *scope, fw_ff_table_id table, fw_ff_column column,
                        uint32_t row)
{
    double cell = cell_of(scope, table, column, row);
    if (fw_ff_is_row(cell, scope->store.strings->len))
        return fw_slice_head(g_array_index(scope->store.strings, fw_slice, (size_t)cell),
                             FW_MAX_NAME + 1);
    if (!isnan(cell) && cell != -1)
        fw_ff_drop_reference(scope, table, column, row);
    return fw_slice_of("");
}

/* A line or a column; 0 if it is unknown. */
static int position_of(double cell)
{
    return fw_ff_is_row(cell, G_MAXINT) ? (int)cell : 0;
}

const fw_ff_category *fw_ff_frame_category(const fw_ff_scope *scope, uint32_t row)
{
    const GArray *categories = scope->thread->process->meta->categories;
    double cell = cell_of(scope, FW_FF_FRAMES, FW_FF_CATEGORY, row);
    if (!fw_ff_is_row(cell, categories->len))
        return NULL;
    return &g_array_index(categories, fw_ff_category, (size_t)cell);
}

static fw_state state_of(const fw_ff_scope *scope, uint32_t row, const fw_ff_category *category)
{
    fw_state state = fw_ff_tier(text_of(scope, FW_FF_FRAMES, FW_FF_IMPLEMENTATION, row));
    double cell = cell_of(scope, FW_FF_FRAMES, FW_FF_SUBCATEGORY, row);
    if (state == FW_STATE_NONE && category && fw_ff_is_row(cell, category->subcategories->len))
        state = g_array_index(category->subcategories, fw_state, (size_t)cell);
    if (state == FW_STATE_NONE && category)
        state = category->state;

    /* Where Gecko has a column for the tier, it leaves that empty for the interpreter. */
    bool is_implied = scope->thread->process->meta->is_gecko &&
                      scope->store.tables[FW_FF_FRAMES]->columns[FW_FF_IMPLEMENTATION];
    return state == FW_STATE_NONE && is_implied ? FW_STATE_INTERPRETED : state;
}

static fw_ff_function raw_function(const fw_ff_scope *scope, uint32_t row)
{
    fw_slice location = text_of(scope, FW_FF_FRAMES, FW_FF_LOCATION, row);
    fw_ff_function function = fw_ff_function_parse(location);
    if (fw_native_is_address(location)) {
        double address = (double)g_ascii_strtoull(location.data, NULL, 16);
        function.library = fw_ff_library_at(scope->store.libraries, address);
    }
    return function;
}

static fw_slice library_of(const fw_ff_scope *scope, uint32_t row, uint32_t func)
{
    double library = cell_of(scope, FW_FF_FRAMES, FW_FF_LIB, row);
    if (!(library >= 0)) {
        uint32_t resource = follow_if_any(scope, FW_FF_RESOURCE, func, FW_FF_RESOURCES);
        library = cell_of(scope, FW_FF_RESOURCES, FW_FF_LIB, resource);
        if (!(library >= 0) && cell_of(scope, FW_FF_RESOURCES, FW_FF_TYPE, resource) == LIBRARY)
            return fw_slice_file_name(text_of(scope, FW_FF_RESOURCES, FW_FF_NAME, resource));
    }
    return fw_ff_library_in_row(scope->store.libraries, library);
}

static fw_ff_function processed_function(const fw_ff_scope *scope, uint32_t row)
{
    uint32_t func = fw_ff_follow(scope, FW_FF_FRAMES, FW_FF_FUNC, row, FW_FF_FUNCS);
    uint32_t source = follow_if_any(scope, FW_FF_SOURCE, func, FW_FF_SOURCES);
    fw_ff_function function = {
        .name = text_of(scope, FW_FF_FUNCS, FW_FF_NAME, func),
        .file = source == FW_FF_NO_ROW ? text_of(scope, FW_FF_FUNCS, FW_FF_FILE_NAME, func)
                                       : text_of(scope, FW_FF_SOURCES, FW_FF_SOURCE_NAME, source),
        .library = library_of(scope, row, func),
        .line = position_of(cell_of(scope, FW_FF_FUNCS, FW_FF_LINE_NUMBER, func)),
        .column = position_of(cell_of(scope, FW_FF_FUNCS, FW_FF_COLUMN_NUMBER, func)),
        .is_script = cell_of(scope, FW_FF_FUNCS, FW_FF_IS_JS, func) > 0,
        .is_inlined = cell_of(scope, FW_FF_FRAMES, FW_FF_INLINE_DEPTH, row) > 0,
    };
    /* Processing leaves a location that it does not understand, such as top-level code's. */
    if (!function.is_script && function.file.size == 0 && function.library.size == 0 &&
        !function.is_inlined)
        return fw_ff_function_parse(function.name);
    return function;
}

fw_ff_frame fw_ff_frame_add(const fw_ff_scope *scope, uint32_t row, bool is_idle)
{
    bool is_raw = scope->store.tables[FW_FF_FRAMES]->columns[FW_FF_LOCATION];
    const fw_ff_category *category = fw_ff_frame_category(scope, row);
    fw_ff_function function = is_raw ? raw_function(scope, row) : processed_function(scope, row);
    function.is_idle = is_idle;
    function.may_be_label = function.name.size > 0 && scope->thread->process->meta->is_gecko;
    function.kind = category ? category->kind : FW_KIND_UNKNOWN;
    function.state = state_of(scope, row, category);
    fw_ff_frame frame = fw_ff_function_add(scope->reader, function);
    fw_frames *frames = &scope->reader->profile->frames;
    if (fw_reader_keeps_lines(scope->reader) && !frame.code && !frame.is_heading &&
        *fw_frames_get(frames, frame.id)->file)
        frame.id = fw_frames_at_line(frames, frame.id, NULL,
                                     position_of(cell_of(scope, FW_FF_FRAMES, FW_FF_LINE, row)));
    return frame;
}
