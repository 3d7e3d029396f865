#include "read/reader/given_unit.h"

fw_measure fw_measure_given(const fw_read_settings *settings)
{
    double scale = fw_given_scale(settings->unit);
    if (settings->unit <= FW_GIVEN_S)
        return (fw_measure){"time", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT, scale};
    if (settings->unit == FW_GIVEN_BYTES)
        return (fw_measure){"bytes", FW_UNIT_BYTES, FW_ROLE_WEIGHT, scale};
    return (fw_measure){"samples", FW_UNIT_COUNT, FW_ROLE_SAMPLES, scale};
}
