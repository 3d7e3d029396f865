#include "read/syntax/lines.h"

#include "base/limits.h"

/* Reads until a newline is buffered or the input ends. Returns the size of the line. */
static size_t buffer_line(fw_source *source)
{
    size_t searched = fw_source_buffered(source).size;
    while (searched <= FW_MAX_LINE && fw_source_fill(source)) {
        fw_slice buffered = fw_source_buffered(source);
        const char *newline = memchr(buffered.data + searched, '\n', buffered.size - searched);
        if (newline)
            return (size_t)(newline - buffered.data);
        searched = buffered.size;
    }
    return searched;
}

bool fw_lines_refill(fw_lines *lines, fw_slice *line)
{
    fw_source *source = lines->source;
    size_t size = buffer_line(source);
    fw_slice buffered = fw_source_buffered(source);
    if (source->log->error || buffered.size == 0)
        return false;

    lines->number++;
    if (size > FW_MAX_LINE)
        return fw_log_fail(source->log, lines->number,
                           "the line is past the limit of 64 MiB; is this a text profile?");
    lines->unterminated = size == buffered.size;
    fw_source_consume(source, lines->unterminated ? size : size + 1);
    *line = fw_slice_trim_end(fw_slice_head(buffered, size));
    return !(lines->unterminated && source->truncated);
}
