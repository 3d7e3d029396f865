/* The parts of a file that describe stacks, as they are written: processes, threads and tables. */
#pragma once

#include "read/formats/firefox/libraries.h"
#include "read/formats/firefox/meta.h"
#include "read/formats/firefox/table.h"

/* What a thread has for itself in some versions, and shares in others. Any may be NULL. */
typedef struct fw_ff_store {
    fw_ff_table *tables[FW_FF_TABLES];
    GArray *strings; /* fw_slice */
    fw_ff_libraries *libraries;
} fw_ff_store;

/* A whole profile. A processed file is one; a raw file has another for each child process. */
typedef struct fw_ff_process {
    fw_ff_meta *meta;
    fw_ff_store shared;
} fw_ff_process;

typedef struct fw_ff_thread {
    const fw_ff_process *process;
    unsigned number; /* in the file, from 1 */
    fw_slice name, process_name, id;
    fw_ff_store own;
} fw_ff_thread;

typedef struct fw_ff_document {
    GPtrArray *processes; /* fw_ff_process, parents first */
    GPtrArray *threads;   /* fw_ff_thread, of all processes */
    bool is_whole;
} fw_ff_document;

fw_ff_document *fw_ff_document_read(fw_reader *reader);

/* All that applies to a thread: what it has, or else what its process shares. Nothing is copied. */
fw_ff_store fw_ff_thread_view(const fw_ff_thread *thread);
