/*
 * One chunk of a recording, which stands alone: its type ids and keys mean nothing in the next.
 *
 * Recordings hold command lines and environment variables, so no message quotes any of the input.
 */
#pragma once

#include "read/formats/jfr/record.h"
#include "read/sources/log.h"

#define FW_JFR_CHUNK_LOST "a chunk that is truncated or unfinished is left out"
#define FW_JFR_BAD_HEADER "a chunk whose header is impossible is left out"
#define FW_JFR_NO_CONSTANT "a method or a name that is missing from its chunk is unknown"

enum {
    FW_JFR_HEADER_SIZE = 68
};

typedef struct fw_jfr_header {
    unsigned major, minor;
    uint64_t size;                 /* of the chunk, with the header */
    uint64_t checkpoint, metadata; /* offsets; 0 until the chunk is finished */
    uint64_t start_time;           /* nanoseconds since 1970 */
    uint64_t start_ticks, ticks_per_second;
    bool has_varints;
} fw_jfr_header;

typedef struct fw_jfr_chunk {
    fw_pool *pool; /* for all that lasts only as long as this chunk */
    fw_log *log;
    uint64_t offset; /* in the input */
    fw_slice bytes;
    fw_jfr_header header;
    fw_jfr_types types;
    const fw_jfr_type *string_type; /* may be NULL */

    GArray *checkpoints; /* uint64_t: the offsets that the header leads to, last first */
    GArray *constants;   /* of all pools */
    fw_index *by_key;
    bool *has_events; /* by the position of their type */
    GArray *settings; /* fw_jfr_event: those of jdk.ActiveSetting */
    bool is_from_async_profiler;
} fw_jfr_chunk;

typedef struct fw_jfr_event {
    const char *start;
    uint64_t type_id;
    fw_jfr_cursor payload;
} fw_jfr_event;

fw_jfr_header fw_jfr_header_of(fw_slice bytes);

/*
 * Reads the types and the constants. It borrows `bytes`, which may be fewer than the header says.
 * NULL, with a repair counted, if nothing in them is of use.
 */
fw_jfr_chunk *fw_jfr_chunk_new(fw_pool *pool, fw_log *log, uint64_t offset, fw_slice bytes);

/* Counts a repair at `place` in the chunk. Returns false. */
bool fw_jfr_repair(const fw_jfr_chunk *chunk, const char *repair, const char *place);

static inline fw_jfr_cursor fw_jfr_cursor_at(const fw_jfr_chunk *chunk, const char *start)
{
    return fw_jfr_cursor_over(fw_slice_between(start, fw_slice_end(chunk->bytes)));
}

/* Takes the event at `*at`, and moves on. False if there is no whole one. */
static inline bool fw_jfr_take_event(const fw_jfr_chunk *chunk, const char **at,
                                     fw_jfr_event *event)
{
    fw_slice rest = fw_slice_between(*at, fw_slice_end(chunk->bytes));
    fw_jfr_cursor cursor = fw_jfr_cursor_over(rest);
    uint64_t size = fw_jfr_varint(&cursor);
    uint64_t type_id = fw_jfr_varint(&cursor);
    if (cursor.has_failed || size > rest.size || size < (size_t)(cursor.at - rest.data))
        return false;
    *at = cursor.end = rest.data + size;
    *event = (fw_jfr_event){rest.data, type_id, cursor};
    return true;
}

/* The first checkpoint after `place`, or else the chunk's end: where an event surely starts. */
const char *fw_jfr_next_checkpoint(const fw_jfr_chunk *chunk, const char *place);

/* Takes the next event that can be found. False at the end, or once a failure has been logged. */
static inline bool fw_jfr_next_event(const fw_jfr_chunk *chunk, const char **at,
                                     fw_jfr_event *event)
{
    for (; *at < fw_slice_end(chunk->bytes) && !chunk->log->error;
         *at = fw_jfr_next_checkpoint(chunk, *at))
        if (G_LIKELY(fw_jfr_take_event(chunk, at, event)))
            return true;
    return false;
}

/* False after counting a repair. */
static inline bool fw_jfr_read_event(const fw_jfr_chunk *chunk, fw_jfr_event *event,
                                     const fw_jfr_type *type, fw_jfr_record *record)
{
    fw_jfr_read_record(&event->payload, type, record);
    if (event->payload.has_failed)
        fw_jfr_repair(chunk, "an event that does not match its type is left out", event->start);
    return !event->payload.has_failed;
}

/* Reads the constant that a slot refers to. False if that is null or missing. */
bool fw_jfr_follow(const fw_jfr_chunk *chunk, const fw_jfr_record *from, fw_jfr_slot slot,
                   fw_jfr_record *to);

/*
 * Decodes into `buffer` the string in a slot, or the one that a constant such as a symbol wraps.
 * It is empty for null, and not yet validated.
 */
fw_slice fw_jfr_text(const fw_jfr_chunk *chunk, const fw_jfr_record *from, fw_jfr_slot slot,
                     GString *buffer);
