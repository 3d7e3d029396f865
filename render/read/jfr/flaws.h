/* What was wrong with a recording. Reading goes on past each flaw, and one message tells of all. */
#pragma once

#include "read/log.h"

#include <stdint.h>

typedef enum fw_jfr_flaw {
    FW_JFR_CHUNK_LOST, /* cut or unfinished, with nothing of use */
    FW_JFR_CHUNK_CUT,  /* and read as far as it goes */
    FW_JFR_STRAY_BYTES,
    FW_JFR_BAD_HEADER,
    FW_JFR_BAD_METADATA,
    FW_JFR_BAD_SIZE,
    FW_JFR_BAD_POOL,
    FW_JFR_BAD_EVENT,
    FW_JFR_BAD_WEIGHT,
    FW_JFR_NO_CONSTANT,
    FW_JFR_FLAW_COUNT,
} fw_jfr_flaw;

typedef struct fw_jfr_flaws {
    size_t counts[FW_JFR_FLAW_COUNT];
    uint64_t offsets[FW_JFR_FLAW_COUNT]; /* of the first of each, in the input */
} fw_jfr_flaws;

/* Returns false. */
bool fw_jfr_flaws_add(fw_jfr_flaws *flaws, fw_jfr_flaw flaw, uint64_t offset);

/* If there are any, logs a warning; or a failure, if nothing could be read. */
void fw_jfr_flaws_report(const fw_jfr_flaws *flaws, fw_log *log, bool has_stacks);
