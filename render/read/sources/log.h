/*
 * What went wrong while reading one input. Every message gains the input's name and, unless it is
 * 0, the line. The first error sticks: after it the source ends, so a reader's loop stops by
 * itself.
 */
#pragma once

#include "base/slice.h"
#include "read/sources/settings.h"

#include <stdint.h>

typedef struct fw_log {
    const fw_read_settings *settings;
    const char *name;
    fw_error *error;
    GArray *repairs;   /* one entry for each kind */
    size_t skipped;    /* lines */
    GString *examples; /* of the first few */
    size_t may_hold;   /* bytes that there is known to be memory for; see held.h */
} fw_log;

fw_log fw_log_open(const char *name, const fw_read_settings *settings);
void fw_log_clear(fw_log *log);

/* Returns false. */
G_GNUC_PRINTF(3, 4) bool fw_log_fail(fw_log *log, size_t line, const char *format, ...);
/* Fails with a cause that does not yet name the input. Returns false. */
bool fw_log_fail_with(fw_log *log, size_t line, const fw_error *cause);
/* Some input was lost or changed. Under "strict" this is a failure. */
G_GNUC_PRINTF(3, 4) void fw_log_warn(fw_log *log, size_t line, const char *format, ...);
G_GNUC_PRINTF(2, 3) void fw_log_note(fw_log *log, const char *format, ...);

/* Tells the caller how far reading has come. Fails, and returns false, if that cancels it. */
bool fw_log_progress(fw_log *log, uint64_t done, uint64_t size);

/* Counts a line that could not be used. Fails if millions, and most of all, could not. */
void fw_log_skip(fw_log *log, size_t line, fw_slice text);
/* One warning for all skipped lines, if any; `expected` describes a good line. */
void fw_log_report_skipped(fw_log *log, const char *expected);

/*
 * Counts flaws that the reader has worked around. `repair` is a string literal that describes one
 * of them and what was done, such as "a negative weight is taken as 0".
 */
void fw_log_repair(fw_log *log, size_t count, const char *repair);
/* The same for one flaw whose place is known, such as "byte 120". */
G_GNUC_PRINTF(3, 4) void fw_log_repair_at(fw_log *log, const char *repair, const char *place, ...);
/* The same at an offset in the input. Returns false. */
bool fw_log_repair_at_byte(fw_log *log, const char *repair, uint64_t offset);
/* The repairs so far, in words. Empty if there are none. */
char *fw_log_list_repairs(const fw_log *log);
/* One warning for all repairs, if any. */
void fw_log_report_repairs(fw_log *log);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_log, fw_log_clear)
