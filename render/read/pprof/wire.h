/*
 * The top-level fields of a pprof file. protobuf-c unpacks them one at a time, since a whole file
 * unpacked takes many times its size.
 */
#pragma once

#include "base/slice.h"

#include <stdint.h>

typedef enum fw_pprof_number {
    FW_PPROF_SAMPLE_TYPE = 1,
    FW_PPROF_SAMPLE = 2,
    FW_PPROF_MAPPING = 3,
    FW_PPROF_LOCATION = 4,
    FW_PPROF_FUNCTION = 5,
    FW_PPROF_STRING = 6,
    FW_PPROF_DROP_FRAMES = 7,
    FW_PPROF_KEEP_FRAMES = 8,
    FW_PPROF_PERIOD_TYPE = 11,
    FW_PPROF_COMMENT = 13,
    FW_PPROF_DEFAULT_TYPE = 14,
    FW_PPROF_DOC_URL = 15,
    FW_PPROF_CAVEAT = 1000,
} fw_pprof_number;

typedef struct fw_pprof_field {
    uint64_t number;
    uint64_t value; /* of an integer */
    fw_slice bytes; /* of a message or a string */
} fw_pprof_field;

typedef enum fw_pprof_step {
    FW_PPROF_FIELD,
    FW_PPROF_END,
    FW_PPROF_CUT,     /* the data stops inside a field */
    FW_PPROF_INVALID, /* no Profile has such a field */
} fw_pprof_step;

/* Takes the next field off the front. `data` changes only if there is one. */
fw_pprof_step fw_pprof_next_field(fw_slice *data, fw_pprof_field *field);
