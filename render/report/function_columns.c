#include "report/function_columns.h"

#include <math.h>

void fw_add_name_column(fw_table *table)
{
    fw_table_add_columns(table, &(fw_column){"name", NULL, .type = FW_COLUMN_NAME}, 1);
}

void fw_add_function_columns(fw_table *table, const char *heading)
{
    const fw_column columns[] = {
        {NULL, heading, .type = FW_COLUMN_NAME},
        {"kind", "Kind", .type = FW_COLUMN_WORD},
        {"state", "State", .type = FW_COLUMN_WORD},
        {NULL, "Location", FW_COLUMN_LOCATION, .is_linked = true},
        {"module", NULL, .type = FW_COLUMN_LOCATION},
        {"file", NULL, .type = FW_COLUMN_LOCATION},
        {"line", NULL, .type = FW_COLUMN_VALUE},
    };
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
}

void fw_add_function_cells(fw_table *table, const fw_selection *selection, const fw_frame *frame)
{
    g_autofree char *location = fw_frame_location(frame);
    fw_table_add_text(table, frame->name);
    fw_table_add_text(table, fw_kind_name(frame->kind));
    fw_table_add_text(table, selection->settings.split_states ? fw_state_name(frame->state) : "");
    fw_table_add_text(table, *location ? location : frame->module);
    fw_table_add_text(table, frame->module);
    fw_table_add_text(table, fw_frame_file(frame));
    fw_table_add_number(table, fw_frame_line(frame) > 0 ? (double)fw_frame_line(frame) : NAN);
}

void fw_add_weight_columns(fw_table *table, const fw_selection *selection, const char *key,
                           const char *heading)
{
    g_autofree char *share = g_strconcat(heading, " %", NULL);
    const fw_column columns[] = {
        {key, heading, FW_COLUMN_VALUE, .unit = selection->metric.unit},
        {NULL, share, FW_COLUMN_SHARE, .whole = selection->total},
    };
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
}

void fw_add_weight_cells(fw_table *table, const fw_selection *selection, double weight)
{
    fw_table_add_number(table, weight);
    fw_table_add_number(table, selection->metric.role == FW_ROLE_SIGNED ? NAN : weight);
}
