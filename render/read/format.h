/* The input formats. To add one, define an fw_format, declare it here and list it in format.c. */
#pragma once

#include "read/reader.h"

typedef enum fw_verdict {
    FW_NO,
    FW_YES,
    FW_NEED_MORE, /* counts as no when there is no more */
} fw_verdict;

typedef struct fw_format {
    const char *name;
    fw_verdict (*probe)(fw_head head);
    /* Fills reader->profile, which must gain a metric. Failures go to reader->log. */
    void (*read)(fw_reader *reader);
} fw_format;

extern const fw_format fw_format_perf;
extern const fw_format fw_format_folded_diff;
extern const fw_format fw_format_folded;

/* Fails with FW_ERROR_USAGE, listing the names. */
const fw_format *fw_format_named(const char *name, fw_error **error);

/*
 * The format of the reader's input: `forced` if that is not NULL. Sets reader->head and consumes
 * nothing. Returns NULL after logging a failure.
 */
const fw_format *fw_format_detect(fw_reader *reader, const fw_format *forced);
