/* The fields of a tick log's line. Each function takes one off the front, with its comma. */
#pragma once

#include "base/slice.h"

#include <stdint.h>

/* As it is written. Empty when none is left. */
fw_slice fw_v8_take_field(fw_slice *line);

/* These return false if the field is anything else. A number is from 0 to 2^53. */
bool fw_v8_take_number(fw_slice *line, double *number);
bool fw_v8_take_address(fw_slice *line, uint64_t *address);

/*
 * The line's one field of text, without its escapes, or without its quotes if the log `may_quote`.
 * The result lies in `buffer` or in the line.
 */
fw_slice fw_v8_take_text(fw_slice *line, bool may_quote, GString *buffer);
