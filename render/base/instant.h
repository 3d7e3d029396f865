/* A moment as a user names it, counted from the start of a recording. */
#pragma once

#include <stdbool.h>

typedef enum fw_instant_type {
    FW_INSTANT_NONE,
    FW_INSTANT_TIME,    /* in nanoseconds */
    FW_INSTANT_PERCENT, /* of the recording's length */
    FW_INSTANT_NUMBER,  /* without a unit, which suits a recording that has only order */
} fw_instant_type;

typedef struct fw_instant {
    fw_instant_type type;
    double amount;
} fw_instant;

/* Reads "1.5s", "250 ms", "1m32s", "25%" or "12". */
bool fw_instant_parse(const char *text, fw_instant *instant);

/* --from and --to. */
typedef struct fw_time_limits {
    fw_instant from, to;
} fw_time_limits;

static inline bool fw_time_is_limited(fw_time_limits limits)
{
    return limits.from.type != FW_INSTANT_NONE || limits.to.type != FW_INSTANT_NONE;
}
