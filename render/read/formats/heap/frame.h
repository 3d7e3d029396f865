/* The frames of Massif, DHAT and Rust's dhat crate. */
#pragma once

#include "read/reader/reader.h"

/* `0x109332: shop::load(int) (store.cpp:10)`, with `(in /lib/libc.so.6)`, or with neither. */
fw_frame_id fw_heap_frame(fw_reader *reader, fw_slice text);
