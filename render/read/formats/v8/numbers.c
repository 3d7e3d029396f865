#include "read/formats/v8/numbers.h"

#include <math.h>

/* JavaScript's largest exact integer, which also keeps every sum finite. */
static const double LARGEST = 0x1p53;

/* NAN if it is absent or out of range. */
static double read_within(fw_json *json, double least, double most, bool is_whole,
                          const char *repair)
{
    double number = fw_json_number(json, NAN);
    bool fits = number >= least && number <= most;
    if (isnan(number) || (fits && (!is_whole || number == (double)(int64_t)number)))
        return number;
    fw_json_repair(json, repair);
    return NAN;
}

uint32_t fw_v8_read_id(fw_json *json)
{
    double id = read_within(json, 0, UINT32_MAX - 1, true, "an impossible node id is ignored");
    return isnan(id) ? UINT32_MAX : (uint32_t)id;
}

uint32_t fw_v8_read_index(fw_json *json)
{
    double index =
        read_within(json, -1, UINT32_MAX - 1, true, "an impossible index into the code is ignored");
    return index >= 0 ? (uint32_t)index : UINT32_MAX;
}

double fw_v8_read_amount(fw_json *json)
{
    double amount = read_within(json, 0, LARGEST, false, "an impossible count or size is ignored");
    return isnan(amount) ? 0 : amount;
}

double fw_v8_read_time(fw_json *json)
{
    return read_within(json, -LARGEST, LARGEST, false, "an impossible time is ignored");
}

int fw_v8_read_position(fw_json *json, int first)
{
    double position =
        read_within(json, -G_MAXINT, G_MAXINT - 1, true, "an impossible line or column is ignored");
    return position >= first ? (int)position - first + 1 : 0;
}
