/* The small text files that go with a profile: palette.map, and that of --nameattr. */
#pragma once

#include "base/messages.h"
#include "base/slice.h"

/* All of its text, less any byte order mark. The caller frees it. */
char *fw_side_file_read(const char *path, fw_error **error);

/* What was wrong with a file: one warning's worth, however many lines have faults. */
typedef struct fw_faults {
    const char *path;
    size_t line; /* that is being read, from 1 */
    size_t count;
    char *first;
} fw_faults;

/* Notes a fault of the current line. `what` is quoted, and `why` follows it. */
void fw_faults_add(fw_faults *faults, fw_slice what, const char *why);
bool fw_faults_warn(const fw_faults *faults, const fw_messages *messages, fw_error **error);
void fw_faults_clear(fw_faults *faults);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_faults, fw_faults_clear)
