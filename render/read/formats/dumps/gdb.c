/* gdb's backtraces: `#3  0xADDRESS in NAME (ARGUMENTS) at FILE:LINE`, perhaps under `Thread 2`. */
#include "model/names/symbol.h"
#include "read/formats/dumps/series.h"
#include "read/formats/dumps/text.h"
#include "read/symbols/native_frame.h"

typedef struct gdb {
    fw_reader *reader;
    fw_dump_series series;
    double thread_number; /* of the last thread; 0 at the start of a dump */
    bool counts_down;     /* as gdb does with threads, unless it is told otherwise */
    bool after_core;      /* the next frame is the one that gdb shows on loading a core file */
    bool has_gaps;

    /* The last frame is held back, since the lines after it have more to say about it. */
    GString *frame; /* from its name on; empty outside a stack */
    double number;
    size_t indent;
    bool may_continue;
    bool after_blank;
} gdb;

/* "<signal handler called>" or "<function called from gdb>"; Rust's "<T as U>::f (...)" is not. */
static bool is_remark(fw_slice frame)
{
    return fw_slice_starts(frame, "<") && fw_slice_ends(frame, ">");
}

/* What follows the arguments. They may hold any text, so the search is from the end. */
static fw_slice after_arguments(fw_slice frame)
{
    for (size_t at = frame.size; at-- > 0;) {
        fw_slice rest = fw_slice_from(frame, at + 1);
        if (frame.data[at] == ')' &&
            (rest.size == 0 || fw_slice_starts(rest, " at ") || fw_slice_starts(rest, " from ")))
            return rest;
    }
    return fw_slice_from(frame, frame.size);
}

/* Up to the values of the arguments. A C++ name may include their types, with no blank before. */
static fw_slice name_of(fw_slice frame)
{
    fw_slice name = fw_symbol_without_arguments(frame);
    fw_slice rest = fw_slice_from(frame, name.size);
    if (!fw_slice_starts(rest, "("))
        return name;
    rest = fw_slice_from(rest, fw_symbol_group_size(rest));
    return fw_slice_between(frame.data, fw_slice_end(fw_slice_take_until(&rest, " (")));
}

static fw_frame_id add_frame(gdb *state, fw_slice text, bool is_inlined)
{
    fw_native frame = {.symbol = name_of(text), .kind = FW_KIND_NATIVE, .is_inlined = is_inlined};
    fw_slice place = after_arguments(text);
    fw_fingerprint fingerprint =
        fw_fingerprint_of(frame.symbol, fw_fingerprint_of(place, is_inlined).low);
    fw_frame_id id = fw_cache_find(state->series.lines, fingerprint);
    if (id != FW_ROOT_FRAME)
        return id;

    if (fw_slice_strip_prefix(&place, " from ")) {
        frame.module = fw_slice_after_last(place, '/');
    } else if (fw_slice_strip_prefix(&place, " at ")) {
        frame.line = fw_dump_take_line(&place);
        frame.file = place;
    }
    if (fw_slice_is(frame.symbol, "??"))
        frame.symbol.size = 0;
    if (is_remark(text) || frame.symbol.size + frame.module.size == 0)
        frame.kind = FW_KIND_UNKNOWN;
    id = fw_native_add(state->reader, &state->reader->profile->frames, frame);
    fw_cache_add(state->series.lines, fingerprint, id);
    return id;
}

static void push_held_frame(gdb *state, bool is_inlined)
{
    fw_slice text = fw_slice_of_buffer(state->frame);
    if (text.size > 0)
        fw_stack_push(&state->series.stack, add_frame(state, text, is_inlined && !is_remark(text)));
    g_string_truncate(state->frame, 0);
}

static void close_stack(gdb *state)
{
    if (state->frame->len == 0)
        return;
    push_held_frame(state, false);
    fw_dump_series_end_stack(&state->series, FW_NO_METRIC);
    fw_dump_series_set_thread(&state->series, fw_slice_of(""), fw_slice_of(""));
}

/* Takes "#3" off the front. */
static bool take_number(fw_slice *text, double *number)
{
    fw_slice rest = *text;
    if (!fw_slice_strip_prefix(&rest, "#") || rest.size == 0 || !g_ascii_isdigit(rest.data[0]) ||
        !fw_slice_to_number(fw_slice_next_word(&rest), number))
        return false;
    *text = fw_slice_trim(rest);
    return true;
}

/* Takes "0x00005573339c555e in" off the front. */
static bool take_address(fw_slice *text)
{
    fw_slice rest = *text;
    if (!fw_native_is_address(fw_slice_next_word(&rest)) ||
        !fw_slice_is(fw_slice_next_word(&rest), "in"))
        return false;
    *text = fw_slice_trim(rest);
    return true;
}

static void report_gap(gdb *state, double number)
{
    if (!state->has_gaps)
        fw_log_warn(
            state->reader->log, state->reader->lines.number,
            "frame #%.0f follows #%.0f, so its stack lacks those between; keep other output "
            "out of gdb's",
            number, state->number);
    state->has_gaps = true;
}

static void read_frame(gdb *state, fw_slice line, double number, fw_slice text)
{
    bool has_address = take_address(&text);
    if (state->after_core) {
        state->after_core = false;
        return;
    }
    if (number == 0) {
        close_stack(state);
    } else if (state->frame->len > 0 && number > state->number) {
        if (number > state->number + 1)
            report_gap(state, number);
        /* A frame has no address of its own if the one before it was inlined there. */
        push_held_frame(state, !has_address && !is_remark(text));
    } else {
        fw_log_skip(state->reader->log, state->reader->lines.number, line);
        return;
    }
    fw_slice_copy_to(state->frame, text.size > 0 ? text : fw_slice_of("??"));
    state->number = number;
    state->indent = fw_dump_indent(line);
    state->may_continue = true;
}

static void end_dump(gdb *state)
{
    close_stack(state);
    fw_dump_series_end_dump(&state->series);
    state->thread_number = 0;
}

/* `Thread 2 (Thread 0x7f9c7601d6c0 (LWP 27136) "db worker 2"):`, or `Thread 1 (process 99):`. */
static void read_thread(gdb *state, fw_slice text)
{
    double number = 0;
    if (!fw_slice_strip_prefix(&text, "Thread ") || !fw_slice_strip_suffix(&text, "):"))
        return;
    fw_slice id = fw_slice_next_word(&text);
    if (!fw_slice_to_number(fw_slice_after_last(id, '.'), &number))
        return;

    close_stack(state);
    if (state->counts_down && number > state->thread_number)
        end_dump(state);
    state->counts_down = number < state->thread_number;
    state->thread_number = number;
    state->after_core = false;

    fw_slice target = fw_slice_take_until(&text, "\"");
    fw_slice name = fw_slice_head(text, text.size - fw_slice_after_last(text, '"').size);
    fw_slice_strip_suffix(&name, "\"");
    fw_slice_take_until(&target, fw_slice_find(target, "LWP ") ? "LWP " : "process ");
    if (target.size > 0)
        id = fw_slice_trim(fw_slice_take_until(&target, ")"));
    fw_dump_series_set_thread(&state->series, name, id);
}

/* Whether a frame's text ends where gdb wraps its arguments. */
static bool breaks_off(fw_slice frame)
{
    return fw_slice_ends(frame, ",") || fw_slice_ends(frame, "(");
}

/* On a terminal a long frame wraps, to a lesser indent than the variables of `bt full` have. */
static bool continues_frame(const gdb *state, fw_slice line)
{
    enum {
        VARIABLE_INDENT = 8
    };
    size_t indent = fw_dump_indent(line);
    if (indent <= state->indent || indent >= state->indent + VARIABLE_INDENT ||
        state->frame->len >= FW_MAX_LINE)
        return false;

    /* gdb puts no blank line inside a frame, so after one the indent is not proof enough. */
    fw_slice text = fw_slice_trim(line);
    return !state->after_blank || fw_slice_starts(text, "at ") || fw_slice_starts(text, "from ") ||
           breaks_off(fw_slice_of_buffer(state->frame));
}

/* Lines of other kinds are gdb's chatter and the program's, and nothing to warn of. */
static void read_line(gdb *state, fw_slice line)
{
    fw_slice text = fw_dump_content(line);
    bool may_continue = state->may_continue;
    double number = 0;
    state->may_continue = false;
    while (fw_slice_strip_prefix(&text, "(gdb) "))
        continue;

    if (take_number(&text, &number)) {
        read_frame(state, line, number, text);
    } else if (may_continue && continues_frame(state, line)) {
        g_string_append_len(g_string_append_c(state->frame, ' '), text.data, (gssize)text.size);
        state->may_continue = true;
    } else if (fw_slice_starts(text, "[Inferior ")) {
        end_dump(state);
    } else if (fw_slice_starts(text, "Core was generated by")) {
        end_dump(state);
        state->after_core = true;
    } else if (state->reader->lines.unterminated && fw_slice_is(text, "#")) {
        fw_slice_copy_to(state->frame, text); /* all that is left of a frame */
        state->may_continue = true;
    } else {
        read_thread(state, text);
    }
}

/* Whether the frame has come as far as the end of its arguments, or of its place. */
static bool is_whole(fw_slice frame)
{
    fw_slice place = after_arguments(frame);
    if (fw_slice_starts(place, " at "))
        return fw_dump_take_line(&place) > 0;
    return place.size > 0 || is_remark(frame) ||
           (fw_slice_ends(frame, ")") && name_of(frame).size < frame.size);
}

static void read_gdb(fw_reader *reader)
{
    gdb state = {.reader = reader,
                 .series = fw_dump_series_new(reader),
                 .frame = fw_pool_string(reader->pool)};
    GString *buffer = fw_pool_string(reader->pool);
    for (fw_slice line; fw_lines_next(&reader->lines, &line);) {
        line = fw_dump_plain(line, buffer);
        if (line.size > 0)
            read_line(&state, line);
        state.after_blank = line.size == 0;
    }

    bool is_cut = reader->lines.source->truncated ||
                  (reader->lines.unterminated && !is_whole(fw_slice_of_buffer(state.frame)));
    if (is_cut && state.may_continue && !state.after_blank)
        fw_stack_report_cut(&state.series.stack);
    else
        close_stack(&state);
    fw_log_report_skipped(reader->log, "frames that are numbered upwards from #0");
}

/* Sanitizers, PHP and others number their frames too, but put one blank after the number. */
static bool is_sign(fw_slice line, G_GNUC_UNUSED fw_slice next)
{
    if (!memchr(line.data, '#', line.size))
        return false;
    g_autoptr(GString) buffer = g_string_new(NULL);
    fw_slice text = fw_slice_trim(fw_dump_plain(line, buffer));
    fw_slice_strip_prefix(&text, "(gdb) ");
    if (!fw_slice_strip_prefix(&text, "#0  "))
        return false;
    return take_address(&text) ||
           (fw_slice_find(text, " (") && (breaks_off(text) || is_whole(text)));
}

static fw_recognition probe_gdb(fw_head head)
{
    return fw_dump_probe(head, is_sign);
}

const fw_format fw_format_gdb = {"gdb", read_gdb, .probe = probe_gdb};
