/*
 * A trace's times are microseconds with fractions, often since 1970. That is more digits than a
 * double holds, and spans that touch would seem to overlap, so they are read as decimals.
 */
#pragma once

#include "base/slice.h"

#include <stdint.h>

/* The sum of the two members, which have one sign. */
typedef struct fw_trace_time {
    int64_t nanoseconds;
    double rest; /* less than one more */
} fw_trace_time;

/* False unless `text` is a number of microseconds within about 125 years of 0. */
bool fw_trace_time_parse(fw_slice text, fw_trace_time *time);

/*
 * The nearest nanosecond to `time` plus `later`. Rounding only the sum lets a span end just where
 * the next one starts. The difference of any two results fits in 64 bits without a sign.
 */
int64_t fw_trace_time_round(fw_trace_time time, fw_trace_time later);

/* `to` less `from`, which is not later. */
static inline double fw_trace_time_between(int64_t from, int64_t to)
{
    return (double)((uint64_t)to - (uint64_t)from);
}
