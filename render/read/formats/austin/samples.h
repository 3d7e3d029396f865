/* What Austin's text and its binary form, MOJO, have in common. */
#pragma once

#include "read/reader/thread_table.h"

typedef struct fw_austin {
    fw_reader *reader;
    fw_thread_table threads;
    bool is_cpu, is_memory; /* its mode */
    double first_process;
    double clock; /* when the latest sample began */

    /* The sample being read */
    fw_thread thread;
    fw_node_id node;
    size_t depth;
} fw_austin;

typedef struct fw_austin_values {
    double time, memory; /* microseconds and bytes; NAN where the mode has none */
    bool is_idle;
} fw_austin_values;

fw_austin fw_austin_new(fw_reader *reader);
void fw_austin_set(fw_austin *austin, fw_slice key, fw_slice value);

/* Starts a sample. The name may be empty. */
void fw_austin_start(fw_austin *austin, double process, fw_slice thread, fw_slice name);
fw_frame_id fw_austin_frame(const fw_austin *austin, fw_slice file, fw_slice function, int line);
void fw_austin_push(fw_austin *austin, fw_frame_id frame);
/* For the collector, or for an unwinding that failed. */
void fw_austin_push_marker(fw_austin *austin, bool is_collector);
void fw_austin_count(fw_austin *austin, fw_austin_values values);

/* In `mojo.c`. */
void fw_austin_read_mojo(fw_austin *austin);
