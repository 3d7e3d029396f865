#include "read/measure.h"

fw_measure fw_measure_given(const fw_options *options)
{
    static const fw_measure measures[] = {
        [FW_GIVEN_NS] = {"time", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT, 1},
        [FW_GIVEN_US] = {"time", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT, 1e3},
        [FW_GIVEN_MS] = {"time", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT, 1e6},
        [FW_GIVEN_S] = {"time", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT, 1e9},
        [FW_GIVEN_BYTES] = {"bytes", FW_UNIT_BYTES, FW_ROLE_WEIGHT, 1},
        [FW_GIVEN_COUNT] = {"samples", FW_UNIT_COUNT, FW_ROLE_SAMPLES, 1},
        [FW_GIVEN_NONE] = {"samples", FW_UNIT_COUNT, FW_ROLE_SAMPLES, 1},
    };
    return measures[options->unit];
}
