/* What all writers of JSON share. */
#pragma once

#include "base/sink.h"

#include <jansson.h>
#include <math.h>

/* A whole number as a JSON integer, so that it prints without ".0"; any other as a real. */
static inline json_t *fw_number_to_json(double number)
{
    return number == floor(number) && fabs(number) < 0x1p63 ? json_integer((json_int_t)number)
                                                            : json_real(number);
}

/* A json_dump_callback_t whose data is an fw_sink. */
static inline int fw_json_to_sink(const char *data, size_t size, void *sink)
{
    return fw_sink_write(sink, data, size) ? 0 : -1;
}
