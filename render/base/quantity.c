#include "base/quantity.h"

#include "base/instant.h"
#include "base/slice.h"

#include <glib.h>
#include <math.h>

static bool parse_bytes(const char *text, double *bytes)
{
    static const struct {
        const char *name;
        double size;
    } units[] = {{"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}, {"tib", 0x1p40}, {"kb", 1e3},
                 {"mb", 1e6},     {"gb", 1e9},     {"tb", 1e12},    {"bytes", 1},    {"b", 1}};
    g_autofree char *lower = g_ascii_strdown(text, -1);
    fw_slice number = fw_slice_trim(fw_slice_of(lower));
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (!fw_slice_strip_suffix(&number, units[i].name))
            continue;
        if (!fw_slice_to_number(fw_slice_trim(number), bytes))
            return false;
        *bytes *= units[i].size;
        return isfinite(*bytes);
    }
    return false;
}

bool fw_quantity_parse(const char *text, fw_quantity *quantity)
{
    fw_instant instant;
    if (!fw_instant_parse(text, &instant)) {
        *quantity = (fw_quantity){.unit = FW_UNIT_BYTES};
        return parse_bytes(text, &quantity->amount);
    }
    *quantity = (fw_quantity){
        .amount = instant.amount,
        .is_percent = instant.type == FW_INSTANT_PERCENT,
        .unit = instant.type == FW_INSTANT_TIME ? FW_UNIT_NANOSECONDS : FW_UNIT_COUNT,
    };
    return true;
}
