/* Follows a row of the frame table through the other tables, to all that is known of it. */
#pragma once

#include "read/formats/firefox/document.h"
#include "read/formats/firefox/function.h"

/* What the references in one thread's tables lead to. */
typedef struct fw_ff_scope {
    fw_reader *reader;
    const fw_ff_thread *thread;
    fw_ff_store store;
} fw_ff_scope;

/* Stands for "none" wherever a row is expected. */
#define FW_FF_NO_ROW UINT32_MAX

/* Counts the repair of a cell that refers to nothing. Returns FW_FF_NO_ROW. */
uint32_t fw_ff_drop_reference(const fw_ff_scope *scope, fw_ff_table_id table, fw_ff_column column,
                              uint32_t row);

/* The row of `target` that a cell refers to. If there is none, the reference is dropped. */
uint32_t fw_ff_follow(const fw_ff_scope *scope, fw_ff_table_id table, fw_ff_column column,
                      uint32_t row, fw_ff_table_id target);

/* These take FW_FF_NO_ROW for an unknown frame. */

/* NULL if the frame has no category, and so takes its caller's. */
const fw_ff_category *fw_ff_frame_category(const fw_ff_scope *scope, uint32_t row);

fw_ff_frame fw_ff_frame_add(const fw_ff_scope *scope, uint32_t row, bool is_idle);
