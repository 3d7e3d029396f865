/* Replays the records of APD traces into a profile. The syntax of the file is apd.c's concern. */
#pragma once

#include "read/reader/reader.h"

typedef struct fw_apd_calls fw_apd_calls;

/* Adds the metrics of time and calls to the reader's profile. */
fw_apd_calls *fw_apd_calls_new(fw_reader *reader);

void fw_apd_declare_file(fw_apd_calls *calls, uint32_t id, fw_slice path);
void fw_apd_declare_function(fw_apd_calls *calls, uint32_t id, fw_slice name, bool is_builtin);

void fw_apd_enter(fw_apd_calls *calls, uint32_t function_id, uint32_t file_id);
/* Self time of the stack as it stands, in nanoseconds. */
void fw_apd_spend(fw_apd_calls *calls, double user, double system, double wall);
/* `memory` is the number of bytes in use, or NULL if the record does not say. */
void fw_apd_leave(fw_apd_calls *calls, uint32_t function_id, const double *memory);

/* Whether this function's return would leave no call open. */
bool fw_apd_is_last_open(const fw_apd_calls *calls, uint32_t function_id);

/* Closes the calls that are open, and forgets the ids. */
void fw_apd_end_trace(fw_apd_calls *calls);
