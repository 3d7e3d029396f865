/* The traces of PHP's APD extension, whose files are named pprof.PID but are no kin of Go's. */
#include "base/printable.h"
#include "read/formats/apd/calls.h"
#include "read/reader/format.h"

#define SIGNATURE "#Pprof [APD] v"

enum {
    ENTRY_FIELDS = 3,
    FEWEST_TIME_FIELDS = 3,
    MOST_FIELDS = 5,
};

typedef enum section {
    BANNER, /* before the first trace */
    HEADER,
    RECORDS,
    FOOTER,
} section;

typedef struct apd {
    fw_reader *reader;
    fw_apd_calls *calls;
    section section;
    double hz;          /* 0 unless the trace has the old layout, with ticks and a footer */
    size_t memory_size; /* the digits of the last reading */
    size_t time_fields; /* of the last '@' record; 0 before the first */
} apd;

/* The bound keeps sums finite. */
static bool to_number(fw_slice word, double *number)
{
    return fw_slice_to_number(word, number) && *number <= (double)INT64_MAX;
}

static bool take_id(fw_slice *fields, uint32_t *id)
{
    double number = 0;
    if (!to_number(fw_slice_next_word(fields), &number) || number > UINT32_MAX)
        return false;
    *id = (uint32_t)number;
    return *id == number;
}

static bool read_file(apd *state, fw_slice fields)
{
    uint32_t id = 0;
    if (!take_id(&fields, &id))
        return false;
    fw_apd_declare_file(state->calls, id, fw_slice_trim(fields));
    return true;
}

static bool read_function(apd *state, fw_slice fields)
{
    enum {
        BUILT_IN = 1
    };
    fw_slice last = fw_slice_last_word(&fields);
    uint32_t id = 0;
    uint32_t type = 0;
    if (!take_id(&fields, &id) || !take_id(&last, &type) || fw_slice_trim(fields).size == 0)
        return false;
    fw_apd_declare_function(state->calls, id, fw_slice_trim(fields), type == BUILT_IN);
    return true;
}

static bool read_entry(apd *state, fw_slice fields)
{
    uint32_t function = 0;
    uint32_t file = 0;
    if (!take_id(&fields, &function) || !take_id(&fields, &file))
        return false;
    fw_apd_enter(state->calls, function, file);
    return true;
}

static double to_nanoseconds(const apd *state, double time)
{
    return state->hz > 0 ? time * 1e9 / state->hz : time * 1e3;
}

/* "USER SYSTEM WALL", which later versions precede with a file and a line. */
static bool read_times(apd *state, fw_slice fields)
{
    double numbers[MOST_FIELDS];
    size_t count = 0;
    for (fw_slice word; (word = fw_slice_next_word(&fields)).size > 0; count++)
        if (count == MOST_FIELDS || !to_number(word, &numbers[count]))
            return false;
    if (count != FEWEST_TIME_FIELDS && count != MOST_FIELDS)
        return false;
    state->time_fields = count;

    const double *times = numbers + count - FEWEST_TIME_FIELDS;
    fw_apd_spend(state->calls, to_nanoseconds(state, times[0]), to_nanoseconds(state, times[1]),
                 to_nanoseconds(state, times[2]));
    return true;
}

static bool read_exit(apd *state, fw_slice fields)
{
    uint32_t function = 0;
    if (!take_id(&fields, &function))
        return false;

    /* A negative figure is no reading: it is the memory limit of a PHP that has none. */
    fw_slice word = fw_slice_trim(fields);
    bool is_negative = fw_slice_strip_prefix(&word, "-");
    double memory = 0;
    if (word.size > 0 && !to_number(word, &memory))
        return false;
    state->memory_size = word.size;
    fw_apd_leave(state->calls, function, word.size > 0 && !is_negative ? &memory : NULL);
    return true;
}

/* The character that says what a record is, or 0. */
static char take_tag(fw_slice *line)
{
    fw_slice word = fw_slice_next_word(line);
    if (word.size == 1 && strchr("!&+@-", word.data[0]))
        return word.data[0];
    return 0;
}

static bool read_record(apd *state, char tag, fw_slice fields)
{
    switch (tag) {
    case '!':
        return read_file(state, fields);
    case '&':
        return read_function(state, fields);
    case '+':
        return read_entry(state, fields);
    case '@':
        return read_times(state, fields);
    default:
        return read_exit(state, fields);
    }
}

/* The lines of a header or a footer. The footer's totals include time before the trace began. */
static bool read_setting(apd *state, fw_slice line)
{
    if (state->section == HEADER && fw_slice_strip_prefix(&line, "hz=")) {
        if (!to_number(fw_slice_trim(line), &state->hz) || state->hz < 1)
            fw_log_fail(state->reader->log, state->reader->lines.number,
                        "'hz' must be the number of ticks in a second, which is usually 100");
    } else if (fw_slice_is(line, "END_HEADER")) {
        state->section = RECORDS;
    } else if (fw_slice_is(line, "END_TRACE")) {
        state->section = FOOTER;
    } else if (!fw_slice_is(line, "END_FOOTER")) {
        return state->section != RECORDS && memchr(line.data, '=', line.size);
    }
    return true;
}

static bool read_line(apd *state, fw_slice line)
{
    fw_slice fields = line;
    char tag = take_tag(&fields);
    if (state->section == BANNER)
        return tag != '@'; /* time that is lost with its header deserves a word */
    if (!tag)
        return read_setting(state, line);
    if (state->section == FOOTER)
        return false;
    state->section = RECORDS;
    return read_record(state, tag, fields);
}

/*
 * APD ends every line, so one without a newline is trusted only if it is a return that shows itself
 * whole: its memory reading is as long as the last, or it leaves no call open.
 */
static bool is_cut_short(const apd *state, fw_slice line)
{
    if (state->section == BANNER || state->section == FOOTER || fw_slice_is(line, "END_TRACE"))
        return false;
    uint32_t function = 0;
    if (take_tag(&line) != '-' || !take_id(&line, &function))
        return true;
    return state->memory_size > 0 ? fw_slice_trim(line).size < state->memory_size
                                  : !fw_apd_is_last_open(state->calls, function);
}

/* Whether it is a call or a time with as many fields as such a record has in this trace. */
static bool has_all_fields(const apd *state, fw_slice line)
{
    char tag = take_tag(&line);
    size_t count = 0;
    while (fw_slice_next_word(&line).size > 0)
        count++;
    size_t usual = state->hz > 0 ? FEWEST_TIME_FIELDS : MOST_FIELDS;
    if (tag == '@')
        return count == (state->time_fields > 0 ? state->time_fields : usual);
    return tag == '+' && count == ENTRY_FIELDS;
}

/* `rest` is a last line that may be cut short. */
static void end_trace(apd *state, fw_slice rest)
{
    fw_reader *reader = state->reader;
    if (rest.size > 0) {
        bool is_used = has_all_fields(state, rest) && read_line(state, rest);
        g_autofree char *excerpt = fw_excerpt(rest);
        fw_log_warn(reader->log, reader->lines.number,
                    "the trace looks truncated: its last line, '%s', %s", excerpt,
                    is_used ? "has no newline, and is used as it is"
                            : "is incomplete and is left out");
    } else if (state->hz > 0 && state->section != FOOTER && !reader->lines.source->truncated) {
        fw_log_warn(reader->log, reader->lines.number,
                    "the trace looks truncated: it has no END_TRACE; what is there is used");
    }
    fw_apd_end_trace(state->calls);
    *state = (apd){.reader = reader, .calls = state->calls, .section = BANNER};
}

/* `before` is what shares the signature's line: a process that is killed leaves half a record. */
static void start_trace(apd *state, fw_slice before)
{
    fw_slice_strip_suffix(&before, FW_BYTE_ORDER_MARK);
    if (before.size > 0 && is_cut_short(state, before)) {
        end_trace(state, before);
    } else {
        if (before.size > 0)
            read_line(state, before);
        end_trace(state, (fw_slice){0});
    }
    state->section = HEADER;
}

static void read_traces(fw_reader *reader)
{
    apd state = {.reader = reader, .calls = fw_apd_calls_new(reader)};
    reader->profile->caveat = "APD reads the clock only when a call returns, so a caller's work "
                              "is billed to the next function to return.";

    for (fw_slice line; fw_lines_next(&reader->lines, &line);) {
        line = fw_slice_trim(line);
        if (line.size == 0)
            continue;
        const char *signature = fw_slice_find(line, SIGNATURE);
        if (signature)
            start_trace(&state, fw_slice_between(line.data, signature));
        else if (reader->lines.unterminated && is_cut_short(&state, line))
            end_trace(&state, line);
        else if (!read_line(&state, line))
            fw_log_skip(reader->log, reader->lines.number, line);
    }
    end_trace(&state, (fw_slice){0});
    fw_log_report_skipped(reader->log, "a record such as '+ 4 1 12' or '@ 1 12 30 0 31', "
                                       "under a '#Pprof [APD]' header");
}

static fw_recognition probe(fw_head head)
{
    for (fw_slice line; fw_slice_next_line(&head.bytes, &line);)
        if (fw_slice_starts(fw_slice_trim(line), SIGNATURE))
            return FW_YES;
    return FW_NO;
}

const fw_format fw_format_apd = {"apd", read_traces, .probe = probe};
