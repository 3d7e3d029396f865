/* Apple's Instruments, whose own files are private. Each of its two exports has a reader. */
#pragma once

#include "read/reader/reader.h"

#define FW_XCTRACE_ROOT "trace-query-result"

void fw_instruments_read_table(fw_reader *reader); /* from `xctrace export` */
void fw_instruments_read_copy(fw_reader *reader);  /* from Edit > Deep Copy */

/* Whether `line` has the headings of a Deep Copy. */
bool fw_instruments_is_heading(fw_slice line);

/* The module and the file may be empty. */
fw_frame_id fw_instruments_frame(fw_reader *reader, fw_frame_words words);

/* Takes the " 0x1ee7" or " (0x1ee7)" off a thread's name, and returns whether it was there. */
bool fw_instruments_take_thread_id(fw_slice *name, uint64_t *id);
