/* What the syntax of the dumps has in common. */
#pragma once

#include "read/reader/format.h"

/* Whether a line, or it and the next that is not blank, could only be of one format. */
typedef bool fw_sign_fn(fw_slice line, fw_slice next);

/* Looks for a sign under any banner: a prompt, warnings, or the output of the program itself. */
fw_recognition fw_dump_probe(fw_head head, fw_sign_fn *is_sign);

/* The number of blanks that a line, whose end is trimmed, starts with. */
static inline size_t fw_dump_indent(fw_slice line)
{
    return line.size - fw_slice_trim(line).size;
}

/* The line without its indent, or the byte order mark of a file that was appended. */
static inline fw_slice fw_dump_content(fw_slice line)
{
    fw_slice_strip_prefix(&line, FW_BYTE_ORDER_MARK);
    return fw_slice_trim(line);
}

/*
 * The line without the colours that a terminal was sent, and with blanks for the no-break spaces of
 * text that was copied from a web page. The result may be in `buffer`.
 */
fw_slice fw_dump_plain(fw_slice line, GString *buffer);

/* Takes the ":23" off "shop.cpp:23", and returns the line; 0 if there is none. */
int fw_dump_take_line(fw_slice *place);
