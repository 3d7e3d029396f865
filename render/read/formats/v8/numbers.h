/* The numbers in V8's JSON. One that V8 cannot have written is treated as absent. */
#pragma once

#include "read/syntax/json/cursor.h"

/* A node's id, from 0 to below UINT32_MAX. Returns UINT32_MAX if it is absent. */
uint32_t fw_v8_read_id(fw_json *json);

/* An index into a list of code. Returns UINT32_MAX for -1, which stands for none. */
uint32_t fw_v8_read_index(fw_json *json);

/* A count or a size; 0 if it is absent. */
double fw_v8_read_amount(fw_json *json);

/* A time or a difference of times, of either sign; NAN if it is absent. */
double fw_v8_read_time(fw_json *json);

/* A line or a column that counts from `first`, as one that counts from 1; 0 if it is unknown. */
int fw_v8_read_position(fw_json *json, int first);
