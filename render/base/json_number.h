#pragma once

#include <jansson.h>
#include <math.h>

/* A whole number as a JSON integer, so that it prints without ".0"; any other as a real. */
static inline json_t *fw_number_to_json(double number)
{
    return number == floor(number) && fabs(number) < 0x1p63 ? json_integer((json_int_t)number)
                                                            : json_real(number);
}
