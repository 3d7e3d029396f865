/* Numbers as people write them, the same in every locale. */
#pragma once

#include "flamewright.h"

#include <math.h>

#define FW_NS_PER_US 1e3
#define FW_NS_PER_MS 1e6

/* A short text by value: pass `fw_format_count(n).text` to printf, with nothing to free. */
typedef struct fw_figure {
    char text[40];
} fw_figure;

/* "1,204", "0.125" */
fw_figure fw_format_count(double count);

/* "352.50 ms", "250 ms", "2.58 s", "1m32s", "11.3 MiB"; a count goes without its label. */
fw_figure fw_format_value(double value, fw_unit unit);

/* "12.30%" for 2 decimals */
fw_figure fw_format_share(double part, double whole, int decimals);

/* "12.5" for 12.50, "12" for 12.00: a coordinate, to two decimals. */
fw_figure fw_format_decimal(double number);

/* Whether fw_format_decimal() writes it as printf would, and several times faster. */
static inline bool fw_is_small_whole(double number)
{
    return fabs(number) < 1e13 && number == floor(number);
}

/* For a file: digits with no exponent that read back as exactly `number`. The caller frees it. */
char *fw_format_exactly(double number);

/* "count", "nanoseconds" or "bytes" */
const char *fw_unit_name(fw_unit unit);
