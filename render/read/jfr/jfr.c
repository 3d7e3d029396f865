/* Java Flight Recorder files, from the JDK or async-profiler: chunks, held one at a time. */
#include "base/limits.h"
#include "read/format.h"
#include "read/jfr/events.h"

#include <inttypes.h>

static const char magic[] = "FLR"; /* with its NUL */

static bool starts_chunk(fw_slice bytes)
{
    return fw_slice_equal(fw_slice_head(bytes, sizeof magic), FW_SLICE_OF_ARRAY(magic));
}

/* The two functions below return false: there is no next chunk. */

static bool report_stray_bytes(fw_log *log, uint64_t offset, bool is_first)
{
    if (is_first)
        return fw_log_fail(log, 0,
                           "this is not a JFR recording, which starts with 'FLR'; leave out "
                           "--input-format to have the format detected");
    fw_log_warn(log, 0,
                "what follows byte %" PRIu64 " is not a chunk and is left out; was the recording "
                "still being written?",
                offset);
    return false;
}

/* What gives a chunk's events their meaning is written last, so a part of one is of no use. */
static bool report_unfinished(fw_log *log, uint64_t offset, bool is_first)
{
    if (is_first)
        return fw_log_fail(log, 0,
                           "the recording is truncated or unfinished, and has no whole chunk; stop "
                           "or dump it first (`jcmd PID JFR.dump`, `asprof stop`), then copy it");
    fw_log_warn(log, 0,
                "the chunk at byte %" PRIu64
                " is truncated or unfinished, and is left out; stop or dump a "
                "recording before copying it",
                offset);
    return false;
}

static bool check_header(fw_log *log, uint64_t offset, const fw_jfr_header *header)
{
    if (header->major != 2)
        return fw_log_fail(log, 0,
                           "the chunk at byte %" PRIu64
                           " is of JFR version %u.%u, and only version 2 is read; record with "
                           "OpenJDK 8u262 or later, or with async-profiler",
                           offset, header->major, header->minor);
    if (!header->has_varints)
        return fw_log_fail(log, 0,
                           "the chunk at byte %" PRIu64 " has uncompressed integers, which are not "
                           "read; record with OpenJDK's defaults, or with async-profiler",
                           offset);
    if (header->size > FW_MAX_HELD)
        return fw_log_fail(log, 0,
                           "the chunk at byte %" PRIu64
                           " is past the limit of 2 GiB; record with a lower maxchunksize, or "
                           "async-profiler's --chunksize",
                           offset);
    return true;
}

/* Brings the next chunk into the source's buffer. False if there is no whole one. */
static bool peek_chunk(fw_source *source, bool is_first, fw_slice *bytes)
{
    uint64_t offset = fw_source_offset(source);
    *bytes = fw_source_peek(source, FW_JFR_HEADER_SIZE);
    if (bytes->size == 0 && !is_first)
        return false;
    if (!starts_chunk(*bytes))
        return report_stray_bytes(source->log, offset, is_first);
    if (bytes->size < FW_JFR_HEADER_SIZE)
        return report_unfinished(source->log, offset, is_first);

    fw_jfr_header header = fw_jfr_header_of(*bytes);
    if (!check_header(source->log, offset, &header))
        return false;
    if (header.size < FW_JFR_HEADER_SIZE || header.checkpoint == 0 || header.metadata == 0)
        return report_unfinished(source->log, offset, is_first);
    *bytes = fw_source_peek(source, header.size);
    return bytes->size == header.size || report_unfinished(source->log, offset, is_first);
}

static void read_jfr(fw_reader *reader)
{
    fw_source *source = reader->lines.source;
    reader->thread_roots = FW_ROOTS_NEVER;
    if (reader->options->encoding)
        fw_log_fail(reader->log, 0, "a JFR recording is not text; leave out --encoding");

    g_auto(fw_jfr_recording) recording = fw_jfr_recording_new(reader);
    for (fw_slice bytes;
         !reader->log->error && peek_chunk(source, recording.chunks == 0, &bytes);) {
        g_autoptr(fw_jfr_chunk) chunk =
            fw_jfr_chunk_new(reader->log, fw_source_offset(source), bytes);
        if (chunk)
            fw_jfr_add_events(&recording, chunk);
        fw_source_consume(source, bytes.size);
    }
    fw_jfr_recording_finish(&recording);
}

static fw_verdict probe_jfr(fw_head head)
{
    return starts_chunk(head.bytes) ? FW_YES : FW_NO;
}

const fw_format fw_format_jfr = {"jfr", read_jfr, .probe = probe_jfr, .is_binary = true};
