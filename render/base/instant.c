#include "base/instant.h"

#include "base/slice.h"

#include <math.h>

static fw_slice take_while(fw_slice *text, bool is_numeric)
{
    size_t size = 0;
    while (size < text->size &&
           (g_ascii_isdigit(text->data[size]) || text->data[size] == '.') == is_numeric)
        size++;
    fw_slice taken = fw_slice_head(*text, size);
    *text = fw_slice_from(*text, size);
    return fw_slice_trim(taken);
}

/* 0 if it is no unit of time. */
static double nanoseconds_in(fw_slice unit)
{
    static const struct {
        const char *name;
        double size;
    } units[] = {{"ns", 1},  {"us", 1e3}, {"µs", 1e3},   {"ms", 1e6},
                 {"s", 1e9}, {"m", 60e9}, {"min", 60e9}, {"h", 3600e9}};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (fw_slice_is(unit, units[i].name))
            return units[i].size;
    return 0;
}

bool fw_instant_parse(const char *text, fw_instant *instant)
{
    fw_slice rest = fw_slice_trim(fw_slice_of(text));
    bool is_percent = fw_slice_strip_suffix(&rest, "%");
    *instant = (fw_instant){is_percent ? FW_INSTANT_PERCENT : FW_INSTANT_NUMBER, 0};
    if (fw_slice_to_number(rest, &instant->amount))
        return !is_percent || instant->amount <= 100;

    *instant = (fw_instant){FW_INSTANT_TIME, 0};
    do {
        double number = 0;
        bool has_number = fw_slice_to_number(take_while(&rest, true), &number);
        double unit = nanoseconds_in(take_while(&rest, false));
        if (!has_number || unit == 0)
            return false;
        instant->amount += round(number * unit);
    } while (rest.size > 0);
    return !is_percent && isfinite(instant->amount);
}
