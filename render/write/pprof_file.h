/*
 * A gzipped pprof file on its way to a sink, a record at a time. A text enters the string table
 * only when a record uses it, so the file holds nothing of what was left out.
 */
#pragma once

#include "base/sink.h"
#include "model/profile.h"

#include "pprof.pb-c.h"

typedef struct fw_pprof_file fw_pprof_file;

fw_pprof_file *fw_pprof_file_open(fw_sink *sink);
/* Writes what is pending, and frees `file`. */
void fw_pprof_file_finish(fw_pprof_file *file);

/* The position of `text` in the string table. `text` must outlive the file. */
int64_t fw_pprof_file_string(fw_pprof_file *file, const char *text);

void fw_pprof_file_add_type(fw_pprof_file *file, const fw_profile *profile, int column);
void fw_pprof_file_add_header(fw_pprof_file *file, const fw_profile *profile,
                              const char *default_type);
/* One location and its function, both of that `id`. */
void fw_pprof_file_add_frame(fw_pprof_file *file, const fw_profile *profile, const fw_frame *frame,
                             uint64_t id);
void fw_pprof_file_add_sample(fw_pprof_file *file, FwPb__Sample *sample);
