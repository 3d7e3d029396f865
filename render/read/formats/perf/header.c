/*
 * COMM may hold spaces, colons and words made of digits ("db worker 2"), so a header cannot be read
 * from the left. Find the time, or else the event, and work outwards from there.
 */
#include "read/formats/perf/header.h"

#include <math.h>

/* perf pads a period and an address. Where nothing else tells two numbers apart, that does. */
enum {
    PERIOD_WIDTH = 10,
    FLAGS_WIDTH = 20, /* at least. It is blank for all but a trace of branches */
    MAX_WORDS = 24,   /* before the time or the event */
};

/* Whether a line's first word ends at `end` as `width` columns would, after flags or alone. */
static bool is_first_column(size_t end, size_t width)
{
    return end == width || end >= FLAGS_WIDTH + width;
}

static bool is_time(fw_slice word)
{
    if (!fw_slice_strip_suffix(&word, ":"))
        return false;
    fw_slice fraction = fw_slice_after_last(word, '.');
    return fraction.size < word.size && fw_slice_is_digits(fraction) &&
           fw_slice_is_digits(fw_slice_head(word, word.size - fraction.size - 1));
}

/* Whether `text` starts as `pattern` does, in which a 0 stands for any digit. */
static bool starts_like(fw_slice text, const char *pattern)
{
    size_t size = strlen(pattern);
    if (text.size < size)
        return false;
    for (size_t i = 0; i < size; i++)
        if (pattern[i] == '0' ? !g_ascii_isdigit(text.data[i]) : text.data[i] != pattern[i])
            return false;
    return true;
}

static bool starts_with_date(fw_slice text)
{
    return starts_like(text, "0000-00-00 00:00:00.000000");
}

/* "sched:sched_switch:" */
static bool is_tracepoint(fw_slice word)
{
    size_t colons = 0;
    for (size_t i = 0; i < word.size; i++) {
        colons += word.data[i] == ':';
        if (!g_ascii_isalnum(word.data[i]) && word.data[i] != '_' && word.data[i] != ':')
            return false;
    }
    return colons == 2 && !fw_slice_ends(word, "::");
}

static bool is_id(fw_slice word)
{
    fw_slice_strip_prefix(&word, "-");
    return fw_slice_is_digits(word);
}

/* "23576" or "23558/23576" */
static bool is_ids(fw_slice word)
{
    fw_slice tid = fw_slice_after_last(word, '/');
    return is_id(tid) &&
           (tid.size == word.size || is_id(fw_slice_head(word, word.size - tid.size - 1)));
}

static bool is_cpu(fw_slice word)
{
    return fw_slice_strip_prefix(&word, "[") && fw_slice_strip_suffix(&word, "]") && is_id(word);
}

static bool is_mode(fw_slice word)
{
    for (size_t i = 0; i < word.size; i++)
        if (!word.data[i] || !strchr("KUHGgMESp", word.data[i]))
            return false;
    return word.size > 0;
}

static fw_slice peek_last(fw_slice text)
{
    return fw_slice_last_word(&text);
}

/* Takes the "VM: 1234" and "VCPU:001" of a guest's sample off the front. */
static fw_slice without_guest(fw_slice text)
{
    static const char *const labels[] = {"VM:", "VCPU:"};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        fw_slice rest = text;
        if (fw_slice_strip_prefix(&rest, labels[i]) && is_id(fw_slice_next_word(&rest)))
            text = fw_slice_trim(rest);
    }
    return text;
}

/* "[001]"; or with --Latency a bare number, which is narrower than an id. */
static bool ends_in_cpu(fw_slice text)
{
    fw_slice before = text;
    fw_slice word = fw_slice_last_word(&before);
    return is_cpu(word) ||
           (word.size <= 2 && fw_slice_is_digits(word) &&
            fw_perf_last_width(text) == strlen(" 001") && is_ids(peek_last(before)));
}

static bool ends_in_mode(fw_slice text)
{
    fw_slice word = fw_slice_last_word(&text);
    return is_mode(word) && (is_cpu(peek_last(text)) || is_ids(peek_last(text)) ||
                             fw_slice_is(word, "K") || fw_slice_is(word, "U"));
}

/* Reads `COMM [PID/]TID [CPU] MODE`, from the right. */
static void parse_thread(fw_perf_header *header, fw_slice text)
{
    if (ends_in_mode(text))
        fw_slice_last_word(&text);
    if (ends_in_cpu(text))
        fw_slice_last_word(&text);
    if (is_ids(peek_last(text)))
        header->tid = fw_slice_after_last(fw_slice_last_word(&text), '/');
    header->comm = without_guest(fw_slice_trim(text));
}

/* The same, where a PERIOD may follow with no time to set it apart from the id. */
static void parse_thread_and_period(fw_perf_header *header, fw_slice text)
{
    fw_slice before = text;
    fw_slice word = fw_slice_last_word(&before);
    fw_slice previous = peek_last(before);
    bool follows_id = is_cpu(previous) || (is_ids(previous) && fw_slice_find(previous, "/"));
    header->has_period =
        fw_slice_is_digits(word) &&
        (follows_id || fw_perf_last_width(text) >= PERIOD_WIDTH + (previous.size > 0)) &&
        fw_slice_to_number(word, &header->period);
    parse_thread(header, header->has_period ? before : text);
}

/* Reads `PERIOD EVENT: REST`. */
static void parse_after_time(fw_perf_header *header, fw_slice text)
{
    fw_slice rest = text;
    fw_slice word = fw_slice_next_word(&rest);
    fw_slice after = rest;
    fw_slice next = fw_slice_next_word(&after);

    /* Without an event, a number may also be the address of the only frame. */
    bool is_padded_as_address = rest.data - text.data > FW_PERF_ADDRESS_WIDTH;
    bool is_padded_as_period = rest.data - text.data == PERIOD_WIDTH + 1;
    bool is_period =
        fw_slice_ends(next, ":") ||
        (!is_padded_as_address && (next.size == 0 || fw_slice_is_hex(next) || is_padded_as_period));
    fw_slice period = word;
    fw_slice_strip_suffix(&period, ".0"); /* from a script that scaled it */
    if (is_period && fw_slice_is_digits(period)) {
        header->has_period = fw_slice_to_number(period, &header->period);
        text = rest;
        word = fw_slice_next_word(&rest);
    }
    if (word.size > 1 && fw_slice_strip_suffix(&word, ":")) {
        header->event = word;
        text = rest;
    }
    header->rest = fw_slice_trim_end(text);
}

static bool parse_around_time(fw_perf_header *header, fw_slice line)
{
    fw_slice rest = line;
    for (int i = 0; i < MAX_WORDS && rest.size > 0; i++) {
        fw_slice word = fw_slice_next_word(&rest);
        bool is_date = starts_with_date(fw_slice_between(word.data, fw_slice_end(line)));
        if (!is_date && !is_time(word))
            continue;
        parse_thread(header, fw_slice_between(line.data, word.data));
        if (is_date) {
            header->time = fw_slice_between(word.data, fw_slice_end(fw_slice_next_word(&rest)));
            fw_slice after = rest;
            word = fw_slice_next_word(&after);
            rest = is_time(word) ? after : rest;
        }
        if (!is_date || is_time(word))
            header->time = fw_slice_head(word, word.size - 1);
        parse_after_time(header, rest);
        return true;
    }
    return false;
}

/* Whether `text` ends in an address, padded as perf pads one that follows a header. */
static bool ends_in_address(fw_slice text)
{
    fw_slice before = text;
    fw_slice word = fw_slice_last_word(&before);
    size_t width = fw_perf_last_width(text);
    if (fw_slice_trim(before).size == 0) /* a deeper indent is a frame of a call chain */
        return fw_slice_is_hex(word) && is_first_column(width, FW_PERF_ADDRESS_WIDTH + 1);
    return fw_slice_is_hex(word) && width > FW_PERF_ADDRESS_WIDTH;
}

/* Whether the line has no header, and starts with a column such as addr or weight. */
static bool starts_with_data(fw_slice line)
{
    enum {
        LONGEST_HEX_NAME = 5 /* a COMM is as wide, and may be "dd" or "cc1" */
    };
    fw_slice rest = line;
    fw_slice word = fw_slice_next_word(&rest);
    return is_first_column(line.size - rest.size, FW_PERF_ADDRESS_WIDTH) && fw_slice_is_hex(word) &&
           (word.size > LONGEST_HEX_NAME || fw_slice_is_digits(word));
}

static void parse_without_time(fw_perf_header *header, fw_slice line)
{
    bool is_headless = starts_with_data(line);
    line = fw_perf_without_later_columns(line);
    fw_slice left = line;
    fw_slice rest = line;
    for (int i = 0; i < MAX_WORDS && rest.size > 0; i++) {
        fw_slice word = fw_slice_next_word(&rest);
        fw_slice before = fw_slice_between(line.data, word.data);
        fw_slice previous = peek_last(before);
        if (ends_in_address(fw_slice_between(line.data, rest.data))) {
            header->rest =
                fw_slice_between(fw_slice_end(fw_slice_trim_end(before)), fw_slice_end(line));
            left = before;
            break;
        }
        fw_slice after = rest;
        bool precedes_address = fw_slice_is_hex(fw_slice_next_word(&after)) &&
                                after.data - rest.data > FW_PERF_ADDRESS_WIDTH;
        bool may_be_event = rest.size == 0 || precedes_address || is_ids(previous) ||
                            is_cpu(previous) || (i > 1 && is_mode(previous)) || is_tracepoint(word);
        if (may_be_event && !is_headless && word.size > 1 && fw_slice_strip_suffix(&word, ":")) {
            header->event = word;
            header->rest = rest;
            left = before;
            break;
        }
    }
    if (!is_headless)
        parse_thread_and_period(header, left);
}

fw_perf_header fw_perf_header_parse(fw_slice line)
{
    fw_perf_header header = {0};
    fw_slice_strip_prefix(&line, FW_BYTE_ORDER_MARK);
    if (!parse_around_time(&header, line))
        parse_without_time(&header, line);
    return header;
}

/* Counts from 2020 and not from 1970, so that a double still holds microseconds exactly enough. */
static bool read_date(fw_slice text, double *time)
{
    g_autofree char *date = g_strdup_printf("%.*sZ", (int)MIN(text.size, 64), text.data);
    g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(date, NULL);
    g_autoptr(GDateTime) epoch = g_date_time_new_utc(2020, 1, 1, 0, 0, 0);
    if (moment)
        *time = (double)g_date_time_difference(moment, epoch) * 1e3;
    return moment != NULL;
}

bool fw_perf_header_nanoseconds(const fw_perf_header *header, double *time)
{
    if (starts_with_date(header->time))
        return read_date(header->time, time);
    double seconds = 0;
    if (!fw_slice_to_number(header->time, &seconds) || seconds * 1e9 > (double)G_MAXUINT64)
        return false;
    *time = round(seconds * 1e9);
    return true;
}

bool fw_perf_header_is_certain(const fw_perf_header *header)
{
    return header->time.size > 0 || (header->tid.size > 0 && header->event.size > 0);
}

unsigned fw_perf_header_shape(const fw_perf_header *header)
{
    /* Without the time, "db worker 2" and "app" may be two threads' headers in one file. */
    bool has_start = header->comm.size > 0 || header->tid.size > 0 || header->has_period;
    return (has_start ? FW_PERF_HAS_START : 0) | (header->time.size > 0 ? FW_PERF_HAS_TIME : 0) |
           (header->event.size > 0 ? FW_PERF_HAS_EVENT : 0);
}
