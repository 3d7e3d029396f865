/*
 * Xdebug's calls in the order of their return, to be read back from the last. Any number of calls
 * can be waiting for their caller, so the older ones can be moved to a temporary file.
 */
#pragma once

#include "read/formats/callgrind/names.h"
#include "read/reader/reader.h"

#include <stdio.h>

/* Time, memory and calls. */
#define FW_XDEBUG_COLUMNS 3

/* A call, or several of one stack that were merged. Its callees' subtrees come right before it. */
typedef struct fw_xdebug_call {
    fw_frame_id frame;
    fw_callgrind_name name; /* 0 once it has been checked against its caller's list */
    uint32_t callees;
    uint32_t checksum; /* of their names and places, as it lists them */
    double costs[FW_XDEBUG_COLUMNS];
} fw_xdebug_call;

typedef struct fw_xdebug_tape {
    fw_reader *reader;
    GArray *recent; /* fw_xdebug_call */
    FILE *older;
    size_t older_count;
} fw_xdebug_tape;

/* Takes calls that are adjacent on the tape. Returns false to stop. */
typedef bool fw_xdebug_calls_fn(void *closure, const fw_xdebug_call *calls, size_t count);

/* Empties `recent` into the file. False after a warning. */
bool fw_xdebug_tape_spill(fw_xdebug_tape *tape);

/* Hands over the whole tape in pieces, the last first. False if stopped, or after a warning. */
bool fw_xdebug_tape_rewind(const fw_xdebug_tape *tape, fw_xdebug_calls_fn *take, void *closure);
