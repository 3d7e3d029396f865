/* The lines of numbers that most of a file consists of: positions, then a cost for each event. */
#pragma once

#include "read/formats/callgrind/header.h"

typedef struct fw_callgrind_costs {
    double line;                   /* in the source; 0 if unknown */
    int count;                     /* the events that follow these cost nothing */
    double values[FW_MAX_METRICS]; /* per event, in the unit of its column */
} fw_callgrind_costs;

static inline int fw_callgrind_line(const fw_callgrind_costs *costs)
{
    return costs->line > 0 && costs->line <= INT_MAX ? (int)costs->line : 0;
}

static inline bool fw_callgrind_starts_costs(char first)
{
    return g_ascii_isdigit(first) || first == '+' || first == '-' || first == '*';
}

/* `costs` must hold the line before, since positions may be relative. False if it is malformed. */
bool fw_callgrind_costs_parse(fw_callgrind_costs *costs, const fw_callgrind_header *header,
                              fw_slice line);

/* Whether it is a line of costs with a word for each position and each event. */
bool fw_callgrind_has_all_columns(const fw_callgrind_header *header, fw_slice line);

/* Takes a number with no sign, of at most 64 bits, and the blanks after it, off the front. */
bool fw_callgrind_take_number(fw_slice *text, double *number);
