/* Read-only access to a profile's stacks and a report's rows. */
#include "model/walk.h"
#include "report/report.h"

size_t fw_profile_get_metric_count(const fw_profile *profile)
{
    return profile->metrics->len;
}

static const fw_metric *metric_at(const fw_profile *profile, size_t index)
{
    static const fw_metric none = {0};
    return index < profile->metrics->len ? fw_profile_metric(profile, (int)index) : &none;
}

const char *fw_profile_get_metric_name(const fw_profile *profile, size_t index)
{
    return metric_at(profile, index)->name;
}

fw_unit fw_profile_get_metric_unit(const fw_profile *profile, size_t index)
{
    return metric_at(profile, index)->unit;
}

static const fw_frame *frame_at(const fw_profile *profile, fw_frame_id id)
{
    static const fw_frame none = {.file = ""};
    return id != FW_ROOT_FRAME && id < fw_frames_count(&profile->frames)
               ? fw_profile_frame(profile, id)
               : &none;
}

const char *fw_profile_get_frame_name(const fw_profile *profile, fw_frame_id frame)
{
    return frame_at(profile, frame)->name;
}

const char *fw_profile_get_frame_file(const fw_profile *profile, fw_frame_id frame)
{
    const char *file = frame_at(profile, frame)->file;
    return *file ? file : NULL;
}

int fw_profile_get_frame_line(const fw_profile *profile, fw_frame_id frame)
{
    return fw_frame_line(frame_at(profile, frame));
}

fw_kind fw_profile_get_frame_kind(const fw_profile *profile, fw_frame_id frame)
{
    return frame_at(profile, frame)->kind;
}

bool fw_profile_walk_stacks(const fw_profile *profile, fw_stack_fn *visit, void *closure)
{
    const fw_tree *tree = &profile->tree;
    g_autofree fw_link *links = fw_tree_links(tree);
    g_autofree double *weights = g_new(double, tree->columns);
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(fw_frame_id));
    for (fw_walk walk = fw_walk_start(tree, links); fw_walk_next(&walk);) {
        if (!walk.entering) {
            g_array_set_size(stack, stack->len - 1);
            continue;
        }
        g_array_append_val(stack, tree->nodes[walk.node].frame);
        bool has_weight = false;
        for (int column = 0; column < tree->columns; column++) {
            weights[column] = tree->self[column][walk.node];
            has_weight |= weights[column] != 0;
        }
        if (has_weight && !visit(closure, (const void *)stack->data, stack->len, weights))
            return false;
    }
    return true;
}

const fw_table *fw_report_get_table(const fw_report *report, const char *name)
{
    for (unsigned i = 0; i < report->tables->len; i++) {
        const fw_table *table = g_ptr_array_index(report->tables, i);
        if (table->audience & FW_FOR_JSON && g_str_equal(table->key, name))
            return table;
    }
    return NULL;
}

size_t fw_table_get_row_count(const fw_table *table)
{
    return fw_table_rows_for(table, FW_FOR_JSON);
}

const char *fw_table_get_column_name(const fw_table *table, size_t index)
{
    for (size_t column = 0; column < table->columns->len; column++)
        if (fw_table_column(table, column)->name && index-- == 0)
            return fw_table_column(table, column)->name;
    return NULL;
}

static bool has_cell(const fw_table *table, size_t row, size_t column, bool is_numeric)
{
    return row < fw_table_get_row_count(table) && column < table->columns->len &&
           fw_column_is_numeric(fw_table_column(table, column)) == is_numeric;
}

const char *fw_table_get_text(const fw_table *table, size_t row, const char *column)
{
    size_t at = fw_table_find_column(table, column);
    return has_cell(table, row, at, false) ? fw_table_cell(table, row, at).text : NULL;
}

double fw_table_get_number(const fw_table *table, size_t row, const char *column)
{
    size_t at = fw_table_find_column(table, column);
    return has_cell(table, row, at, true) ? fw_table_cell(table, row, at).number : NAN;
}
