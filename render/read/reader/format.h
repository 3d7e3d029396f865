/* An input format. Each is a file or a folder in formats/, and a line in its meson.build. */
#pragma once

#include "read/reader/reader.h"

typedef enum fw_recognition {
    FW_NO,
    FW_YES,
    FW_NEED_MORE, /* counts as no when there is no more, or when another format says yes */
} fw_recognition;

typedef struct fw_format {
    const char *name; /* "v8-log" also answers to its family's name, "v8" */
    /* Fills reader->profile, which must gain a metric. Failures go to reader->log. */
    void (*read)(fw_reader *reader);

    /* These two say how the format is recognised; either may be NULL. */
    fw_recognition (*probe)(fw_head head);
    const char *const *json_marks; /* any one of them, up to a NULL; see json/search.h */
    bool is_binary;                /* or markup: it may hold any text, so it is probed first */
} fw_format;

/* For a format that also has another form: whether the input that is left starts as JSON does. */
static inline bool fw_reader_is_at_json(fw_reader *reader)
{
    return fw_slice_starts(fw_slice_trim(fw_source_peek(reader->lines.source, 256)), "{");
}
