/* Finds the end of a value that JSON forbids: a word such as NaN, or a badly escaped string. */
#pragma once

#include "base/slice.h"

/* Where the input stands. Such a value may run over several chunks. */
typedef enum fw_json_invalid {
    FW_INVALID_NONE,
    FW_INVALID_WORD,
    FW_INVALID_STRING,
    FW_INVALID_ESCAPE, /* in a string, just past a backslash */
} fw_json_invalid;

/* What yajl's message says that it stopped in. FW_INVALID_NONE if the structure is at fault. */
fw_json_invalid fw_json_invalid_of(const char *message);

/* Returns how much of `text` belongs to the value. At its end, `place` becomes FW_INVALID_NONE. */
size_t fw_json_pass_invalid(fw_json_invalid *place, fw_slice text);
