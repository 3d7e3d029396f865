/* Whole numbers that are written inside names and fields. A failure changes nothing. */
#pragma once

#include "base/slice.h"

#include <stdint.h>

/* Reads all of `digits`, which are decimal and at most INT_MAX. */
bool fw_digits_to_int(fw_slice digits, int *number);

/* Takes the same off the end, with the colon before them: the ":12" of "app.js:12". */
bool fw_digits_take_after_colon(fw_slice *text, int *number);

/* Reads all of `digits`, which are hexadecimal, without "0x", and at most 16. */
static inline bool fw_digits_from_hex(fw_slice digits, uint64_t *number)
{
    if (digits.size > 2 * sizeof *number || !fw_slice_is_hex(digits))
        return false;
    *number = 0;
    for (size_t i = 0; i < digits.size; i++)
        *number = *number << 4 | (uint64_t)g_ascii_xdigit_value(digits.data[i]);
    return true;
}
