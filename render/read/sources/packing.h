/* The ways in which a file may be compressed or archived, and how each is recognised. */
#pragma once

#include "read/sources/source.h"

typedef enum fw_packing {
    FW_PACKING_NONE,
    FW_PACKING_GZIP,
    FW_PACKING_ZSTD,
    FW_PACKING_XZ,
    FW_PACKING_BZIP2,
    FW_PACKING_LZ4,
    FW_PACKING_ZIP,
    FW_PACKING_TAR,
} fw_packing;

/* That of what comes next in the source. Consumes nothing. */
fw_packing fw_packing_of(fw_source *source);

/* Such as "zstd". */
const char *fw_packing_name(fw_packing packing);

/* Whether it holds named members, and not one stream. */
static inline bool fw_packing_is_archive(fw_packing packing)
{
    return packing == FW_PACKING_ZIP || packing == FW_PACKING_TAR;
}
