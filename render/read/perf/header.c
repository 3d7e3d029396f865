/*
 * COMM may hold spaces, colons and words made of digits ("db worker 2"), so a header cannot be read
 * from the left. Find the time, or else the event, and work outwards from there.
 */
#include "read/perf/header.h"

#include <math.h>

/* perf pads a period and an address. Where nothing else tells two numbers apart, that does. */
enum {
    PERIOD_WIDTH = 10,
    MAX_WORDS = 24, /* before the time or the event */
};

static bool is_time(fw_slice word)
{
    if (!fw_slice_strip_suffix(&word, ":"))
        return false;
    fw_slice fraction = fw_slice_after_last(word, '.');
    return fraction.size < word.size && fw_slice_is_digits(fraction) &&
           fw_slice_is_digits(fw_slice_head(word, word.size - fraction.size - 1));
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

/* The width of the last word of `text` with the blanks before it. */
static size_t last_field_width(fw_slice text)
{
    fw_slice before = text;
    fw_slice word = fw_slice_last_word(&before);
    return (size_t)(fw_slice_end(word) - fw_slice_end(fw_slice_trim_end(before)));
}

/* Reads `COMM [PID/]TID [CPU] MODE`, from the right. */
static void parse_thread(fw_perf_header *header, fw_slice text)
{
    fw_slice before = text;
    if (is_mode(fw_slice_last_word(&before)) &&
        (is_cpu(peek_last(before)) || is_ids(peek_last(before))))
        text = before;
    if (is_cpu(peek_last(text)))
        fw_slice_last_word(&text);
    if (is_ids(peek_last(text)))
        header->tid = fw_slice_after_last(fw_slice_last_word(&text), '/');
    header->comm = fw_slice_trim(text);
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
        (follows_id || last_field_width(text) >= PERIOD_WIDTH + (previous.size > 0)) &&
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
    bool is_period = next.size == 0 || fw_slice_ends(next, ":") ||
                     (fw_slice_is_hex(next) && !is_padded_as_address);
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
    header->rest = fw_slice_trim(text);
}

static bool parse_around_time(fw_perf_header *header, fw_slice line)
{
    fw_slice rest = line;
    for (int i = 0; i < MAX_WORDS && rest.size > 0; i++) {
        fw_slice word = fw_slice_next_word(&rest);
        if (is_time(word)) {
            header->time = fw_slice_head(word, word.size - 1);
            parse_thread(header, fw_slice_between(line.data, word.data));
            parse_after_time(header, rest);
            return true;
        }
    }
    return false;
}

/* Whether `text` ends in an address, padded as perf pads one that follows a header. */
static bool ends_in_address(fw_slice text)
{
    fw_slice before = text;
    fw_slice word = fw_slice_last_word(&before);
    size_t width = last_field_width(text);
    if (fw_slice_trim(before).size == 0) /* a deeper indent is a frame of a call chain */
        return fw_slice_is_hex(word) && width == FW_PERF_ADDRESS_WIDTH + 1;
    return fw_slice_is_hex(word) && width > FW_PERF_ADDRESS_WIDTH;
}

static void parse_without_time(fw_perf_header *header, fw_slice line)
{
    fw_slice left = line;
    fw_slice rest = line;
    for (int i = 0; i < MAX_WORDS && rest.size > 0; i++) {
        fw_slice word = fw_slice_next_word(&rest);
        fw_slice before = fw_slice_between(line.data, word.data);
        fw_slice previous = peek_last(before);
        if (ends_in_address(fw_slice_between(line.data, rest.data))) {
            header->rest = fw_slice_between(word.data, fw_slice_end(line));
            left = before;
            break;
        }
        fw_slice after = rest;
        bool precedes_address = fw_slice_is_hex(fw_slice_next_word(&after)) &&
                                after.data - rest.data > FW_PERF_ADDRESS_WIDTH;
        bool may_be_event = rest.size == 0 || precedes_address || is_ids(previous) ||
                            is_cpu(previous) || (i > 1 && is_mode(previous));
        if (may_be_event && word.size > 1 && fw_slice_strip_suffix(&word, ":")) {
            header->event = word;
            header->rest = fw_slice_trim(rest);
            left = before;
            break;
        }
    }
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

bool fw_perf_header_nanoseconds(const fw_perf_header *header, double *time)
{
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
