/* An amount or a share as a user writes it, such as the limit of a budget. */
#pragma once

#include "flamewright.h"

typedef struct fw_quantity {
    double amount; /* percent, or in the base unit */
    bool is_percent;
    fw_unit unit; /* FW_UNIT_COUNT for a bare number */
} fw_quantity;

/* Reads "5%", "200ms", "1m30s", "12MiB", "1.5 GB" or "500". */
bool fw_quantity_parse(const char *text, fw_quantity *quantity);

/* Whether `value` is above `limit` by more than rounding can explain. Neither is negative. */
static inline bool fw_exceeds(double value, double limit)
{
    return value > limit * (1 + 1e-12);
}

/* For sorting doubles, the least first. */
static inline int fw_compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}
