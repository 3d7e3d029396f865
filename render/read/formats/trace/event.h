/*
 * One event, or one entry of a table of samples. Its `ph` may come last, and most kinds are of no
 * use here, so reading one judges nothing: a member of the wrong type is absent, and a bad time is
 * a flaw only when it is asked for.
 */
#pragma once

#include "base/pool.h"
#include "read/formats/trace/time.h"
#include "read/syntax/json/cursor.h"

typedef enum fw_trace_text {
    FW_TRACE_NAME,
    FW_TRACE_CATEGORY,
    FW_TRACE_PID,
    FW_TRACE_TID,
    FW_TRACE_ID,
    FW_TRACE_TS,
    FW_TRACE_DUR,
    FW_TRACE_TDUR,
    FW_TRACE_LEAF, /* these two are a sample's: `sf` and `weight` */
    FW_TRACE_WEIGHT,
    FW_TRACE_ARGS_NAME,
    FW_TRACE_ARGS_DETAIL,
    FW_TRACE_PROFILE_SOURCE, /* `args.data.source` */
    FW_TRACE_TEXTS,
} fw_trace_text;

/* The members of `args.data` that V8's profiler writes. */
typedef enum fw_trace_data {
    FW_TRACE_CPU_PROFILE,
    FW_TRACE_TIME_DELTAS,
    FW_TRACE_LINES,
    FW_TRACE_START_TIME,
    FW_TRACE_END_TIME,
    FW_TRACE_DATA_MEMBERS,
} fw_trace_data;

typedef struct fw_trace_event {
    fw_json *json;
    char phase; /* 0 unless `ph` is one letter */
    struct {
        size_t start, size;
    } texts[FW_TRACE_TEXTS]; /* in `buffer` */
    GString *buffer;
    fw_json *data[FW_TRACE_DATA_MEMBERS]; /* holders */
    bool has_data;
    bool keeps_lines; /* else FW_TRACE_LINES is passed over */
} fw_trace_event;

/* Room for the events that `json` will give, one at a time. */
fw_trace_event fw_trace_event_empty(fw_pool *pool, fw_json *json);

/* Reads the next value in place of the last. False if it is not a whole object. */
bool fw_trace_event_read(fw_trace_event *event);

/* Empty if absent. */
static inline fw_slice fw_trace_event_text(const fw_trace_event *event, fw_trace_text which)
{
    return (fw_slice){event->buffer->str + event->texts[which].start, event->texts[which].size};
}

/*
 * Its `ts`, and that plus its `dur`, in nanoseconds. What is absent is 0. For a bad time they count
 * a repair and return false.
 */
bool fw_trace_event_start(const fw_trace_event *event, int64_t *start);
bool fw_trace_event_end(const fw_trace_event *event, int64_t *end);

/* Takes any value. Returns its text if it is a string or a number, with "7" for 7.0; else "". */
fw_slice fw_trace_read_text(fw_json *json);

/* Enters the next value if it is an object, and skips it if not. */
bool fw_trace_enter_object(fw_json *json);

/* Logs a failure at the event if `size` bytes are more than may be held until the input ends. */
void fw_trace_check_held(const fw_trace_event *event, size_t size);
