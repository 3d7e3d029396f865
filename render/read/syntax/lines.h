/*
 * A source, line by line, in memory that follows the longest line. syntax/ reads what many formats
 * are made of: lines, numbers, JSON, XML and protobuf.
 */
#pragma once

#include "read/sources/source.h"

typedef struct fw_lines {
    fw_source *source;
    size_t number;     /* of the line last returned, from 1 */
    bool unterminated; /* that line is the last, and has no newline */
} fw_lines;

/* The part of fw_lines_next() that is not inlined. */
bool fw_lines_refill(fw_lines *lines, fw_slice *line);

/*
 * The next line, without trailing white space, valid until the next call. False at the end or after
 * a failure. The last line of a truncated source is left out, since it may be cut short.
 */
static inline bool fw_lines_next(fw_lines *lines, fw_slice *line)
{
    fw_slice buffered = fw_source_buffered(lines->source);
    const char *newline = memchr(buffered.data, '\n', buffered.size);
    if (G_UNLIKELY(!newline || lines->source->log->error))
        return fw_lines_refill(lines, line);

    *line = fw_slice_between(buffered.data, newline);
    fw_source_consume(lines->source, line->size + 1);
    *line = fw_slice_trim_end(*line);
    lines->number++;
    return true;
}
