/* The frames of the sample being read, and the memory of frame lines that makes them cheap. */
#pragma once

#include "read/reader/stack.h"
#include "read/syntax/cache.h"

typedef struct fw_perf_stack {
    fw_stack held;
    bool in_java;         /* the sample's thread is the JVM's, on which names depend */
    bool has_modules;     /* some line so far has named one */
    bool is_inlined_bare; /* see fw_perf_survey */

    fw_cache *lines;   /* of whole lines: quick, but a function has one for each of its addresses */
    fw_cache *symbols; /* of a line's symbol and module */
    fw_cache *places;  /* of a frame and its line of source */
    GArray *expansions; /* see stack.c */
    size_t inlined;     /* how many of the last frames were inlined at `inlined_at` */
    uint64_t inlined_at;
} fw_perf_stack;

fw_perf_stack fw_perf_stack_new(fw_reader *reader);

/* Empties the stack for the next sample. */
void fw_perf_stack_reset(fw_perf_stack *stack, bool in_java);

/* Pushes a line that fw_perf_frame_parse() takes. False, with no change, for any other. */
bool fw_perf_stack_push(fw_perf_stack *stack, fw_slice line);

/* Gives the last frame the line in "shop.cpp:23", if lines are kept and there is one. */
void fw_perf_stack_place(fw_perf_stack *stack, fw_slice place);

/* Reads and pushes the next lines while they are buffered, indented frames: the hot loop. */
bool fw_perf_stack_push_run(fw_perf_stack *stack);
