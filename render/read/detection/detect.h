/* Finding the format of an input, from its start. */
#pragma once

#include "read/reader/format.h"

/* The name of every format. Use g_strfreev(). */
char **fw_format_names(void);
/* Whether `name` is a format's or a family's. */
bool fw_format_is_name(const char *name);

typedef struct fw_detection {
    const fw_format *format; /* or NULL */
    bool is_assumed;         /* the options name that format, but the content does not show it */
    const char *refusal;     /* for what is recognised but not read: what it is and what to do */
} fw_detection;

/*
 * The format of the reader's input, among those that its options allow. Sets reader->head, and
 * consumes only what precedes a JSON value. To find none is not yet a failure.
 */
fw_detection fw_format_detect(fw_reader *reader);

/* When none was found: logs why. */
void fw_format_fail(fw_reader *reader, fw_detection found);
