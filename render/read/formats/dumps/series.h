/* Dumps of a process's threads, one after another. Each stack is a sample, and each dump a tick. */
#pragma once

#include "read/reader/stack.h"
#include "read/reader/thread_table.h"

/* For threads that have only ids, of which there may be thousands. */
#define FW_UNNAMED_THREAD "Thread"

typedef struct fw_dump_series {
    fw_thread_table thread_table;
    fw_stack stack;
    fw_cache *lines;    /* for the reader: from a frame's text to its id */
    GString *name, *id; /* of the thread whose stack is being read */
    double dump;
    bool is_dump_empty;
} fw_dump_series;

/* Gives the profile its first metric, which counts every stack. */
fw_dump_series fw_dump_series_new(fw_reader *reader);

void fw_dump_series_set_thread(fw_dump_series *series, fw_slice name, fw_slice id);

/* Later stacks are of the next dump. A thread that is met twice implies this. */
void fw_dump_series_end_dump(fw_dump_series *series);

/* Counts the stack, also in `column` unless that is FW_NO_METRIC. An empty one is no sample. */
void fw_dump_series_end_stack(fw_dump_series *series, int column);
