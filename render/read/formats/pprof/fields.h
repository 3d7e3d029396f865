/*
 * The top-level fields of a pprof file. protobuf-c unpacks them one at a time, since a whole file
 * unpacked takes many times its size.
 */
#pragma once

#include "read/syntax/protobuf.h"

typedef enum fw_pprof_number {
    FW_PPROF_SAMPLE_TYPE = 1,
    FW_PPROF_SAMPLE = 2,
    FW_PPROF_MAPPING = 3,
    FW_PPROF_LOCATION = 4,
    FW_PPROF_FUNCTION = 5,
    FW_PPROF_STRING = 6,
    FW_PPROF_DROP_FRAMES = 7,
    FW_PPROF_KEEP_FRAMES = 8,
    FW_PPROF_START = 9,
    FW_PPROF_DURATION = 10,
    FW_PPROF_PERIOD_TYPE = 11,
    FW_PPROF_PERIOD = 12,
    FW_PPROF_COMMENT = 13,
    FW_PPROF_DEFAULT_TYPE = 14,
    FW_PPROF_DOC_URL = 15,
    FW_PPROF_CAVEAT = 1000,
} fw_pprof_number;
