/* A frame line: `ADDRESS SYMBOL+0xOFFSET (MODULE+0xOFFSET)`. */
#pragma once

#include "read/reader/reader.h"

typedef struct fw_perf_frame {
    size_t address_size; /* in digits */
    fw_slice symbol;     /* without the offset; may be empty */
    fw_slice module;     /* may be empty */
    bool is_inlined;     /* "(inlined)" stood in the module's place */
    bool is_high;        /* the address is in the top half, where every 64-bit kernel lives */
} fw_perf_frame;

bool fw_perf_frame_parse(fw_slice line, fw_perf_frame *frame);

/*
 * Adds the frames that a line stands for, and appends their ids to `ids`, innermost first. There
 * are several where a JIT names a chain of inlined calls.
 */
void fw_perf_frame_add(fw_reader *reader, const fw_perf_frame *frame, bool in_java, GArray *ids);
