/*
 * Frames of machine code, which tracers and debuggers name by a symbol and a module. symbols/ makes
 * frames from the spellings that several formats share.
 */
#pragma once

#include "read/reader/reader.h"

/* A frame in the input's own words. Any part may be missing. */
typedef struct fw_native {
    fw_slice symbol; /* without an offset */
    fw_slice module; /* without its folder */
    fw_slice file;
    int line;
    fw_kind kind;
    bool is_inlined;
    bool in_jvm;       /* it may be a Java method, even if its kind is not known to be */
    bool is_qualified; /* the module is part of the name, as in "libc.so.1`read" */
} fw_native;

/* The function's name, demangled and without its signature, unless names are raw. Free it. */
char *fw_native_name(fw_reader *reader, fw_slice symbol);

/* The same for code in a JVM: "demo/Till:::add" for "Ldemo/Till;::add(I)V". */
char *fw_native_java_name(fw_reader *reader, fw_slice symbol);

/* Adds the frame to `frames`. Its name is tidied, or is "[module]" if there is no symbol. */
fw_frame_id fw_native_add(fw_reader *reader, fw_frames *frames, fw_native native);

/* Takes a last " (/usr/lib/libc.so.6)" off `text` and returns "libc.so.6". Empty without one. */
fw_slice fw_native_take_module(fw_slice *text);

/* Takes the "->c" off a JIT's "a->b->c", where c is inlined in b, and b in a. */
bool fw_native_take_inlined(fw_slice *symbol, fw_slice *inlined);

/* Whether a symbol or a module stands for one that is not known. */
bool fw_native_is_unknown(fw_slice text);

/* Whether `text` is "0x" and hexadecimal digits. */
bool fw_native_is_address(fw_slice text);

/* Whether an address, with "0x" or without, is in the top half, where 64-bit kernels live. */
bool fw_native_is_high(fw_slice address);

/* Whether the module is the Linux kernel or is loaded into it. */
bool fw_native_is_linux(fw_slice module);

/* Whether it is one of Linux's ways in, one of which is near the root of each of its stacks. */
bool fw_native_enters_kernel(fw_slice symbol);

/* Whether the module is a JIT's "perf-PID.map"; or that or one of `perf inject`'s "jitted-*.so". */
bool fw_native_is_perf_map(fw_slice module);
bool fw_native_is_jit(fw_slice module);

/* What a symbol and its module on Linux show code to be: kernel, native, Java or another JIT's. */
fw_kind fw_native_kind(fw_slice symbol, fw_slice module, bool in_jvm);
