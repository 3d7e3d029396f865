/* What the numbers of an input mean, where it names no unit and only --unit can. */
#pragma once

#include "model/metric.h"
#include "read/sources/settings.h"

typedef struct fw_measure {
    const char *name; /* for its metric */
    fw_unit unit;
    fw_role role;
    double scale; /* to that unit */
} fw_measure;

fw_measure fw_measure_given(const fw_read_settings *settings);
