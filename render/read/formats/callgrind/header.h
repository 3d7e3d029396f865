/* The "key: value" lines of a file: who wrote it, and what the columns of its cost lines mean. */
#pragma once

#include "base/limits.h"
#include "read/reader/reader.h"

typedef enum fw_callgrind_creator {
    FW_CALLGRIND_BY_UNNAMED, /* as in Cachegrind's files */
    FW_CALLGRIND_BY_CALLGRIND,
    FW_CALLGRIND_BY_XDEBUG,
    FW_CALLGRIND_BY_OTHER,
} fw_callgrind_creator;

typedef struct fw_callgrind_event {
    int column;
    double scale; /* to the column's unit */
} fw_callgrind_event;

typedef struct fw_callgrind_header {
    fw_reader *reader;
    fw_callgrind_creator creator;
    uint32_t thread; /* 0 unless threads were recorded apart */
    int positions;   /* how many come before the costs */
    int line_at;     /* which of them is the line; -1 for none */

    /* As of the last fw_callgrind_header_settle(). */
    fw_callgrind_event events[FW_MAX_METRICS];
    int event_count;
    int calls;      /* the column that counts them */
    bool is_native; /* the costs are those of machine code */

    bool has_command;
    bool has_ending;        /* the line that its creator closes a part with has come */
    const char *new_events; /* an 'events:' line that has not been settled, or NULL */
    size_t new_events_line;
    GHashTable *descriptions; /* an event's name -> its long name */
} fw_callgrind_header;

fw_callgrind_header fw_callgrind_header_empty(fw_reader *reader);

/* False if the line is not of this kind. */
bool fw_callgrind_header_read(fw_callgrind_header *header, fw_slice line);

/*
 * Gives the profile a metric for each event. That waits until costs are about to come, since other
 * lines say what an event means. False after logging a failure.
 */
bool fw_callgrind_header_settle(fw_callgrind_header *header);

/* The key of the line that would close the current part but has not come, or NULL. */
const char *fw_callgrind_header_missing_end(const fw_callgrind_header *header);
