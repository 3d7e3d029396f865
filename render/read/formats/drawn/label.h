/* A box's tooltip: `NAME (1,234 samples, 5.67%)`, which a diff ends with `; +1.20%)`. */
#pragma once

#include "base/quantity.h"
#include "base/slice.h"

typedef struct fw_drawn_label {
    fw_slice name, unit;
    double weight;
    double share; /* 0.05 for 5% */
} fw_drawn_label;

bool fw_drawn_parse_label(fw_slice text, fw_drawn_label *label);

/* One of `unit`, such as "ms" or "bytes". Any other word is a count. */
fw_quantity fw_drawn_unit(fw_slice unit);
