/* Java Flight Recorder files, from the JDK or async-profiler: chunks, held one at a time. */
#include "base/limits.h"
#include "read/formats/jfr/events.h"
#include "read/reader/format.h"

static const char magic[] = "FLR";                        /* with its NUL */
static const char signature[] = {'F', 'L', 'R', 0, 0, 2}; /* with the major version */

static bool starts_chunk(fw_slice bytes)
{
    return fw_slice_equal(fw_slice_head(bytes, sizeof magic), FW_SLICE_OF_ARRAY(magic));
}

/*
 * Where the next chunk of version 2 starts, not counting one at the very start; or NULL. The JDK
 * copies a chunk's header into each flush, as an array: its count of 1, its key, and its length.
 */
static const char *find_later_chunk(fw_slice bytes)
{
    static const char array[] = {1, 1, FW_JFR_HEADER_SIZE};
    for (size_t at = 1; at < bytes.size; at++) {
        const char *found = memmem(bytes.data + at, bytes.size - at, signature, sizeof signature);
        at = found ? (size_t)(found - bytes.data) : bytes.size;
        if (!found || at < sizeof array || memcmp(found - sizeof array, array, sizeof array) != 0)
            return found;
    }
    return NULL;
}

static void skip_to_next_chunk(fw_source *source)
{
    enum {
        WINDOW = 1 << 16
    };
    fw_slice bytes = fw_source_peek(source, WINDOW);
    while (bytes.size == WINDOW && !find_later_chunk(bytes)) {
        fw_source_consume(source, WINDOW - sizeof signature);
        bytes = fw_source_peek(source, WINDOW);
    }
    const char *next = find_later_chunk(bytes);
    fw_source_consume(source, next ? (size_t)(next - bytes.data) : bytes.size);
}

/* Why such a chunk cannot be read, or NULL. */
static const char *obstacle_in(const fw_jfr_header *header)
{
    if (!header->has_varints)
        return "has uncompressed integers, which are not read; record with OpenJDK's defaults, or "
               "with async-profiler";
    if (header->size > FW_MAX_HELD)
        return "is past the limit of 2 GiB; record with a lower maxchunksize, or async-profiler's "
               "--chunksize";
    return NULL;
}

/* The first header says what the file is. What is wrong with a later one is only damage. */
static void check_start(fw_source *source)
{
    fw_slice bytes = fw_source_peek(source, FW_JFR_HEADER_SIZE);
    if (!starts_chunk(bytes))
        fw_log_fail(source->log, 0,
                    "this is not a JFR recording, which starts with 'FLR'; leave out "
                    "--input-format to have the format detected");
    if (bytes.size < FW_JFR_HEADER_SIZE)
        return;

    fw_jfr_header header = fw_jfr_header_of(bytes);
    if (header.major != 2)
        fw_log_fail(source->log, 0,
                    "the recording is of JFR version %u.%u, and only version 2 is read; record "
                    "with OpenJDK 8u262 or later, or with async-profiler",
                    header.major, header.minor);
    else if (obstacle_in(&header))
        fw_log_fail(source->log, 0, "the first chunk %s", obstacle_in(&header));
}

/* Brings the next chunk, or all that is left of it, into the source's buffer. False on a flaw. */
static bool peek_chunk(fw_source *source, fw_slice *bytes)
{
    uint64_t offset = fw_source_offset(source);
    *bytes = fw_source_peek(source, FW_JFR_HEADER_SIZE);
    if (!starts_chunk(*bytes))
        return fw_log_repair_at_byte(source->log, "data that is not a chunk is left out", offset);
    if (bytes->size < FW_JFR_HEADER_SIZE || find_later_chunk(*bytes))
        return fw_log_repair_at_byte(source->log, FW_JFR_CHUNK_LOST, offset);

    fw_jfr_header header = fw_jfr_header_of(*bytes);
    if (header.major != 2 || obstacle_in(&header))
        return fw_log_repair_at_byte(source->log, FW_JFR_BAD_HEADER, offset);
    /* These are set as soon as there are constants, without which events mean nothing. */
    if (header.size < FW_JFR_HEADER_SIZE || header.checkpoint == 0 || header.metadata == 0)
        return fw_log_repair_at_byte(source->log, FW_JFR_CHUNK_LOST, offset);

    fw_slice ahead = fw_source_peek(source, header.size + sizeof signature);
    *bytes = fw_slice_head(ahead, header.size);
    if (ahead.size == header.size || starts_chunk(fw_slice_from(ahead, bytes->size)))
        return true;
    /* Chunks can be joined with `cat`, so one that is cut may run into the next. */
    const char *next = find_later_chunk(ahead);
    if (next)
        *bytes = fw_slice_head(*bytes, (size_t)(next - ahead.data));
    return true;
}

static void read_jfr(fw_reader *reader)
{
    fw_source *source = reader->lines.source;
    reader->thread_roots = FW_ROOTS_NEVER;
    if (reader->settings->encoding)
        fw_log_fail(reader->log, 0, "a JFR recording is not text; leave out --encoding");

    check_start(source);

    fw_jfr_recording recording = fw_jfr_recording_new(reader);
    while (!reader->log->error && fw_source_peek(source, 1).size > 0) {
        fw_slice bytes;
        if (!peek_chunk(source, &bytes)) {
            skip_to_next_chunk(source);
            continue;
        }
        g_autoptr(fw_pool) pool = fw_pool_new();
        const fw_jfr_chunk *chunk =
            fw_jfr_chunk_new(pool, reader->log, fw_source_offset(source), bytes);
        if (chunk)
            fw_jfr_add_events(&recording, chunk);
        fw_source_consume(source, bytes.size);
    }
    fw_jfr_recording_finish(&recording);
}

static fw_recognition probe_jfr(fw_head head)
{
    return starts_chunk(head.bytes) ? FW_YES : FW_NO;
}

const fw_format fw_format_jfr = {"jfr", read_jfr, .probe = probe_jfr, .is_binary = true};
