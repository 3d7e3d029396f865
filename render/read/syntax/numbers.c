#include "read/syntax/numbers.h"

bool fw_digits_to_int(fw_slice digits, int *number)
{
    double value = 0;
    if (!fw_slice_is_digits(digits) || !fw_slice_to_number(digits, &value) || value > G_MAXINT)
        return false;
    *number = (int)value;
    return true;
}

bool fw_digits_take_after_colon(fw_slice *text, int *number)
{
    fw_slice digits = fw_slice_after_last(*text, ':');
    if (digits.size == text->size || !fw_digits_to_int(digits, number))
        return false;
    text->size -= digits.size + 1;
    return true;
}
