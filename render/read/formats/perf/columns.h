/*
 * The columns that `perf script -F` can print around a sample's frames. None of them changes a
 * stack or its weight, but many look like a frame or like a part of one. After the event come, in
 * order:
 *
 *   flags, callindent, trace, synth, addr, data_src, weight, ins_lat, retire_lat, cgroup;
 *   the frame, or a line for each frame of the call chain, each perhaps with a line for srcline;
 *   iregs, uregs, brstack, brstacksym, brstackoff, bpf-output, insnlen, insn, disasm;
 *   lines for brstackinsn, brstackinsnlen and brstackdisasm;
 *   phys_addr, data_page_size, code_page_size, cgroup (as perf 6.3 has it), ipc;
 *   lines for srccode and metric.
 *
 * Those after the frame are "later" here. Under a call chain they take the place of the blank line.
 */
#pragma once

#include "base/slice.h"

enum {
    FW_PERF_ADDRESS_WIDTH = 16 /* the columns that perf pads an address to */
};

/* The width of the last word of `text` with the blanks before it. */
size_t fw_perf_last_width(fw_slice text);

fw_slice fw_perf_without_later_columns(fw_slice text);

/* The only frame of a sample without a call chain, in what follows its event. Empty if none. */
fw_slice fw_perf_frame_among_columns(fw_slice text);

/* Whether a line holds nothing but later columns. */
bool fw_perf_is_later_columns(fw_slice line);

/* Whether a line is of a column that has lines to itself: code, a dump of bytes or a metric. */
bool fw_perf_is_listing(fw_slice line);
