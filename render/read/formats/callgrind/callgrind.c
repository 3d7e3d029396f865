/* The text that Valgrind's Callgrind and Cachegrind write, and PHP's Xdebug among others. */
#include "read/formats/callgrind/body.h"
#include "read/formats/callgrind/costs.h"
#include "read/reader/format.h"

#define NEXT_RUN "==== NEW PROFILING FILE"

enum {
    LONGEST_PREAMBLE = 64 << 10
};

typedef struct callgrind {
    fw_reader *reader;
    fw_callgrind_header *header;
    fw_callgrind_body *body;
} callgrind;

/* Warns if the run that was being read lacks its end, and returns whether it does. */
static bool check_end(const callgrind *state)
{
    fw_reader *reader = state->reader;
    const char *missing = fw_callgrind_header_missing_end(state->header);
    bool is_in_call = fw_callgrind_body_is_in_call(state->body);
    if (reader->lines.source->truncated) /* which has had its warning */
        return true;
    if (missing)
        fw_log_warn(reader->log, reader->lines.number,
                    "the profile looks truncated: it has no closing '%s' line; what is there is "
                    "used, but callers may be missing",
                    missing);
    else if (is_in_call)
        fw_log_warn(reader->log, reader->lines.number,
                    "the profile looks truncated: its last call has no costs, and is left out");
    return missing || is_in_call;
}

static bool read_line(const callgrind *state, fw_slice line)
{
    /* Without its newline, the last line of a profile that is cut may be a part of one. */
    bool is_suspect = state->reader->lines.unterminated &&
                      fw_callgrind_header_missing_end(state->header) &&
                      !fw_callgrind_has_all_columns(state->header, line);
    if (line.size == 0 || (!is_suspect && fw_callgrind_body_read(state->body, line)))
        return true;

    fw_slice_strip_prefix(&line, FW_BYTE_ORDER_MARK); /* where files were joined */
    if (fw_slice_starts(line, NEXT_RUN)) {
        check_end(state);
        fw_callgrind_body_restart(state->body);
        return true;
    }
    bool is_banner = state->header->event_count == 0 && !state->header->new_events;
    return fw_slice_starts(line, "#") || fw_callgrind_header_read(state->header, line) ||
           is_banner || is_suspect;
}

static void read_profile(fw_reader *reader)
{
    fw_callgrind_header header = fw_callgrind_header_empty(reader);
    fw_callgrind_body *body = fw_callgrind_body_new(&header);
    callgrind state = {reader, &header, body};
    reader->thread_roots = FW_ROOTS_IF_SEVERAL;

    for (fw_slice line; fw_lines_next(&reader->lines, &line);)
        if (!read_line(&state, fw_slice_trim(line)))
            fw_log_skip(reader->log, reader->lines.number, line);
    fw_log_report_skipped(reader->log, "a name such as 'fn=main' and, under it, a position with at "
                                       "most one cost for each event, such as '16 20'");
    fw_callgrind_body_finish(body, check_end(&state));
}

static bool is_signature(fw_slice line)
{
    return fw_slice_is(line, "# callgrind format") || fw_slice_starts(line, "creator: callgrind") ||
           fw_slice_starts(line, "creator: xdebug") || fw_slice_starts(line, "desc: I1 cache:");
}

static bool names_place(fw_slice line)
{
    return fw_slice_starts(line, "fn=") || fw_slice_starts(line, "fl=") ||
           fw_slice_starts(line, "ob=");
}

static fw_recognition probe(fw_head head)
{
    fw_slice text = fw_slice_head(head.bytes, LONGEST_PREAMBLE);
    bool has_events = false;
    for (fw_slice line; fw_slice_next_line(&text, &line);) {
        line = fw_slice_trim(line);
        if (is_signature(line) || (has_events && names_place(line)))
            return FW_YES;
        has_events |= fw_slice_starts(line, "events:");
    }
    return FW_NO;
}

const fw_format fw_format_callgrind = {"callgrind", read_profile, .probe = probe};
