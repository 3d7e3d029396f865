#include "read/formats/trace/time.h"

#include <math.h>

enum {
    NS_PER_US = 1000
};

/* Microseconds. Twice as many still fit in 64 bits as nanoseconds. */
static const int64_t LIMIT = 4000000000000000;

/* Takes the digits off the front, but stops past the limit. */
static int64_t take_whole(fw_slice *text)
{
    int64_t whole = 0;
    for (; text->size > 0 && g_ascii_isdigit(*text->data) && whole <= LIMIT;
         *text = fw_slice_from(*text, 1))
        whole = whole * 10 + (*text->data - '0');
    return whole;
}

/* "12" or "12.345678". */
static bool parse_decimal(fw_slice text, fw_trace_time *time)
{
    size_t size = text.size;
    int64_t whole = take_whole(&text);
    if (text.size == size || whole > LIMIT ||
        (text.size > 0 && !(fw_slice_strip_prefix(&text, ".") && fw_slice_is_digits(text))))
        return false;

    *time = (fw_trace_time){whole * NS_PER_US, 0};
    size_t at = 0;
    for (int64_t place = NS_PER_US / 10; place > 0 && at < text.size; place /= 10)
        time->nanoseconds += place * (text.data[at++] - '0');
    for (size_t end = text.size; end > at; end--)
        time->rest = (time->rest + (text.data[end - 1] - '0')) / 10;
    return true;
}

/* Whoever writes "1.5e3" had a double, so nothing is lost by going through one. */
static bool parse_scientific(fw_slice text, fw_trace_time *time)
{
    double number = 0;
    if (!fw_slice_to_number(text, &number) || number > (double)LIMIT)
        return false;
    double whole = 0;
    double part = 0;
    time->rest = modf(modf(number, &whole) * NS_PER_US, &part);
    time->nanoseconds = (int64_t)whole * NS_PER_US + (int64_t)part;
    return true;
}

bool fw_trace_time_parse(fw_slice text, fw_trace_time *time)
{
    bool is_negative = fw_slice_strip_prefix(&text, "-");
    if (!parse_decimal(text, time) && !parse_scientific(text, time))
        return false;
    if (is_negative)
        *time = (fw_trace_time){-time->nanoseconds, -time->rest};
    return true;
}

int64_t fw_trace_time_round(fw_trace_time time, fw_trace_time later)
{
    return time.nanoseconds + later.nanoseconds + (int64_t)floor(time.rest + later.rest + 0.5);
}
