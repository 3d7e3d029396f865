/* The two shapes of a CFEngine profile. Each adds one JSON value to the reader's profile. */
#pragma once

#include "read/formats/cfengine/event.h"
#include "read/reader/reader.h"

enum {
    FW_CF_WALL /* the column of wall time, which must be there */
};

/*
 * An array with an event for each evaluation, and its call stack: what releases write.
 * Its calls go at the end of `track`, which may be NULL.
 */
void fw_cf_read_trace(fw_reader *reader, fw_json *json, fw_track *track);

/* An object with sums and no call stacks: what development builds before 3.27 wrote. */
void fw_cf_read_sums(fw_reader *reader, fw_json *json);
