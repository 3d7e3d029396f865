/* Whole numbers packed into text that needs no escaping in JSON, XML or HTML. data.js reads it. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* A digit of the first half ends a number; one of the second half says that more follow. */
#define FW_DIGITS                                                                                  \
    "#$%'()*+,-./0123456789:;=?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`abcdefghijklmnopqrstuvwxyz{|}~"

/* Least significant digit first. */
static inline void fw_digits_append(GString *text, uint64_t number)
{
    const uint64_t base = (sizeof FW_DIGITS - 1) / 2;
    for (; number >= base; number /= base)
        g_string_append_c(text, FW_DIGITS[base + number % base]);
    g_string_append_c(text, FW_DIGITS[number]);
}
