/* Austin's text: `P12;T0:13;shop.py:order:31 2067`, between lines of `# key: value`. */
#include "read/formats/austin/samples.h"
#include "read/reader/format.h"
#include "read/syntax/numbers.h"

#define MOJO "MOJ"

static bool to_signed(fw_slice text, double *number)
{
    bool is_negative = fw_slice_strip_prefix(&text, "-");
    bool ok = fw_slice_is_digits(text) && fw_slice_to_number(text, number);
    *number = is_negative ? -*number : *number;
    return ok;
}

/* Version 2's full mode has time, growth and release, with blanks between them. */
static bool take_old_values(fw_slice *line, fw_austin_values *values)
{
    fw_slice rest = *line;
    double release = 0;
    double growth = 0;
    double time = 0;
    if (!to_signed(fw_slice_last_word(&rest), &release) ||
        !to_signed(fw_slice_last_word(&rest), &growth) ||
        !to_signed(fw_slice_last_word(&rest), &time))
        return false;
    *values = (fw_austin_values){time, .memory = growth - fabs(release)};
    *line = rest;
    return true;
}

/* One number, or `time,idle,memory`. */
static bool take_values(const fw_austin *austin, fw_slice *line, fw_austin_values *values)
{
    if (take_old_values(line, values))
        return true;
    fw_slice word = fw_slice_last_word(line);
    *values = (fw_austin_values){NAN, NAN, false};
    if (!fw_slice_find(word, ","))
        return to_signed(word, austin->is_memory ? &values->memory : &values->time);
    bool has_time = to_signed(fw_slice_take_until(&word, ","), &values->time);
    values->is_idle = fw_slice_is(fw_slice_take_until(&word, ","), "1");
    return has_time && to_signed(word, &values->memory);
}

/* `P12;T0:13`; in version 1, `Thread 7f3a`, perhaps after `Process 12;`. */
static bool take_thread(fw_slice *stack, double *process, fw_slice *thread)
{
    *process = 0;
    if ((fw_slice_strip_prefix(stack, "Process ") || fw_slice_strip_prefix(stack, "P")) &&
        !to_signed(fw_slice_take_until(stack, ";"), process))
        return false;
    if (!fw_slice_strip_prefix(stack, "Thread ") && !fw_slice_strip_prefix(stack, "T"))
        return false;
    *thread = fw_slice_after_last(fw_slice_take_until(stack, ";"), ':');
    return thread->size > 0;
}

static bool take_line_piece(fw_slice *stack, int *line)
{
    fw_slice rest = *stack;
    if (!fw_slice_strip_prefix(&rest, "L") ||
        !fw_digits_to_int(fw_slice_take_until(&rest, ";"), line))
        return false;
    *stack = rest;
    return true;
}

/* `file:function:line`. Older versions have `file:function;L12` or `function (file);L12`. */
static void push_frame(fw_austin *austin, fw_slice *stack)
{
    fw_slice text = fw_slice_take_until(stack, ";");
    if (fw_slice_is(text, ":GC:") || fw_slice_is(text, ":INVALID:")) {
        fw_austin_push_marker(austin, fw_slice_is(text, ":GC:"));
        return;
    }
    int line = 0;
    if (!take_line_piece(stack, &line))
        fw_digits_take_after_colon(&text, &line);
    fw_slice function = fw_slice_after_last(text, ':');
    fw_slice file = fw_slice_head(text, text.size - MIN(function.size + 1, text.size));
    if (fw_slice_find(text, " (") && fw_slice_strip_suffix(&text, ")")) {
        function = fw_slice_take_until(&text, " (");
        file = text;
    }
    fw_austin_push(austin, fw_austin_frame(austin, file, function, line));
}

static bool read_sample(fw_austin *austin, fw_slice line)
{
    fw_austin_values values;
    double process = 0;
    fw_slice thread;
    if (!take_values(austin, &line, &values))
        return false;
    line = fw_slice_trim(line);
    if (!take_thread(&line, &process, &thread))
        return false;
    fw_austin_start(austin, process, thread, fw_slice_of(""));
    while (line.size > 0 && !austin->reader->log->error)
        push_frame(austin, &line);
    fw_austin_count(austin, values);
    return true;
}

static void read_austin(fw_reader *reader)
{
    fw_austin austin = fw_austin_new(reader);
    if (fw_slice_starts(reader->head.bytes, MOJO)) {
        fw_austin_read_mojo(&austin);
        return;
    }
    for (fw_slice line; fw_lines_next(&reader->lines, &line);) {
        fw_slice_strip_prefix(&line, FW_BYTE_ORDER_MARK);
        line = fw_slice_trim(line);
        if (fw_slice_strip_prefix(&line, "#")) {
            fw_slice key = fw_slice_trim(fw_slice_take_until(&line, ":"));
            fw_austin_set(&austin, key, fw_slice_trim(line));
        } else if (line.size > 0 && !read_sample(&austin, line) &&
                   austin.threads.threads->len > 0) {
            fw_log_skip(reader->log, reader->lines.number, line);
        }
    }
    fw_log_report_skipped(reader->log, "a sample, as in 'P12;T0:13;shop.py:order:31 2067'");
}

/* Folded stacks may have functions named P1 and T2, but not with a line after each frame. */
static bool is_sample(fw_slice line)
{
    double process = 0;
    fw_slice thread;
    int number = 0;
    if (!take_thread(&line, &process, &thread) || !fw_slice_is_hex(thread))
        return false;
    fw_slice frame = fw_slice_take_until(&line, ";");
    return take_line_piece(&line, &number) ||
           (process > 0 && fw_digits_take_after_colon(&frame, &number) &&
            fw_slice_find(frame, ":"));
}

static fw_recognition probe(fw_head head)
{
    enum {
        MOST_LINES = 200
    };
    fw_slice text = fw_head_start(head);
    if (fw_slice_strip_prefix(&text, MOJO) && text.size > 0 && text.data[0] >= 1 &&
        text.data[0] <= 8)
        return FW_YES;
    fw_slice line;
    for (int i = 0; i < MOST_LINES && fw_slice_next_line(&text, &line); i++) {
        line = fw_slice_trim(line);
        if (fw_slice_starts(line, "# austin: ") && !fw_slice_find(line, "\r"))
            return FW_YES;
        fw_slice_last_word(&line);
        if (is_sample(fw_slice_trim(line)))
            return FW_YES;
    }
    return FW_NO;
}

const fw_format fw_format_austin = {"austin", read_austin, probe, .is_binary = true};
