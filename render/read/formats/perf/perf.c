/* The text of `perf script`: which lines make up a sample. */
#include "read/formats/perf/events.h"
#include "read/formats/perf/stack.h"
#include "read/formats/perf/survey.h"

typedef struct perf {
    fw_reader *reader;
    fw_perf_survey file;
    fw_thread_table *thread_table;
    fw_perf_events *events;
    bool after_blank;
    bool has_data_addresses; /* as addr prints them, which is just as a frame */

    /* The sample being read */
    bool is_open;
    GString *header_text;
    GString *header_place; /* the line of source of a frame in the header */
    fw_perf_header header;
    size_t header_line;
    fw_perf_stack *stack;
} perf;

/* Whether the header is a sample's even without frames, and not a line of some banner. */
static bool stands_alone(const perf *state)
{
    const fw_perf_header *header = &state->header;
    return fw_perf_header_shape(header) == state->file.shape &&
           (header->time.size > 0 || header->has_period || header->tid.size > 0);
}

/* Recorded without a call chain, a sample has its one frame in the header. */
static void read_frame_of_header(perf *state)
{
    bool has_chain = state->stack->held.depth > 0;
    if (state->header.rest.size == 0 || (has_chain && state->has_data_addresses))
        return;
    fw_slice frame = fw_perf_frame_among_columns(state->header.rest);
    if (!fw_perf_is_plainly_frame(frame))
        return;
    /* A blank line ends a call chain, even an empty one. */
    if (has_chain)
        state->has_data_addresses = true;
    else if ((!state->has_data_addresses || !state->after_blank) &&
             fw_perf_stack_push(state->stack, frame))
        fw_perf_stack_place(state->stack, fw_slice_of_buffer(state->header_place));
}

static void close_sample(perf *state)
{
    fw_reader *reader = state->reader;
    fw_perf_stack *stack = state->stack;
    if (!state->is_open)
        return;
    state->is_open = false;
    read_frame_of_header(state);
    bool lacks_event = state->file.shape & FW_PERF_HAS_EVENT && state->header.event.size == 0;
    if (lacks_event || (stack->held.depth == 0 && !stands_alone(state))) {
        fw_log_skip(reader->log, state->header_line, fw_slice_of(state->header_text->str));
        return;
    }

    fw_thread thread =
        fw_thread_table_find(state->thread_table, state->header.comm, state->header.tid);
    fw_perf_count_sample(state->events, thread, &state->header,
                         fw_stack_plant(&stack->held, thread.node));
    fw_reader_check_size(reader); /* it may have added a metric */
}

/* The source will reuse the line's memory, so the header moves to a copy. */
static void open_sample(perf *state, fw_slice line, fw_perf_header header)
{
    close_sample(state);
    fw_slice_copy_to(state->header_text, line);
    fw_slice *parts[] = {&header.comm, &header.tid, &header.time, &header.event, &header.rest};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        parts[i]->data =
            state->header_text->str + (parts[i]->size ? parts[i]->data - line.data : 0);

    g_string_truncate(state->header_place, 0);
    state->header = header;
    state->header_line = state->reader->lines.number;
    state->is_open = true;
    fw_perf_stack_reset(state->stack, fw_slice_starts(header.comm, "java"));
}

static bool is_header(const perf *state, fw_slice line, const fw_perf_header *header)
{
    if (line.data[0] == '\t')
        return header->time.size > 0;
    if (fw_perf_header_is_certain(header))
        return true;
    if (fw_perf_header_shape(header) != state->file.shape)
        return false;
    return state->file.is_one_line ? header->rest.size > 0
                                   : state->file.shape && (state->after_blank || !state->is_open);
}

static bool read_frame(perf *state, fw_slice line)
{
    bool may_be_frame =
        fw_perf_is_plainly_frame(line) || (state->is_open && !state->stack->has_modules);
    bool is_frame = line.data[0] == '\t' || (may_be_frame && !state->file.is_one_line);
    if (is_frame && !state->is_open && !state->file.shape)
        open_sample(state, fw_slice_head(line, 0), (fw_perf_header){0});
    return is_frame && state->is_open && fw_perf_stack_push(state->stack, line);
}

/* "shop.cpp:23", or "[kernel.kallsyms][ffffffff81000010]" where there is no line to name. */
static bool is_plainly_place(fw_slice line)
{
    fw_slice_strip_suffix(&line, " (inlined)");
    return fw_slice_ends(line, "]") || fw_slice_is_digits(fw_slice_after_last(line, ':'));
}

/* What `-F +srcline` puts after a frame. After a blank line, a damaged header is as likely. */
static bool is_source_line(const perf *state, fw_slice line)
{
    return state->is_open && fw_perf_is_indented_as_source(line) &&
           (!state->after_blank || is_plainly_place(line));
}

static bool read_source_line(perf *state, fw_slice line)
{
    if (!is_source_line(state, line))
        return false;
    if (state->stack->held.depth == 0)
        fw_slice_copy_to(state->header_place, line);
    fw_perf_stack_place(state->stack, line);
    return true;
}

/* Whether a last line that lacks its newline also lacks something that the others have. */
static bool is_cut_short(const perf *state, fw_slice line, const fw_perf_header *header)
{
    bool lacks_module =
        state->stack->has_modules && !fw_slice_ends(fw_perf_without_later_columns(line), ")");
    if (is_header(state, line, header))
        return fw_perf_header_shape(header) != state->file.shape ||
               (state->file.is_one_line ? lacks_module : state->stack->has_modules);
    bool is_apart = state->after_blank && !is_source_line(state, line);
    if (state->file.is_one_line || is_apart || line.data[0] == '\t')
        return lacks_module;
    return lacks_module && fw_perf_is_plainly_frame(line);
}

/* A stack that has lost its outer frames would be drawn in the wrong place. */
static void drop_unfinished_sample(perf *state)
{
    if (!state->after_blank && !state->file.is_one_line)
        state->is_open = false;
}

static void report_cut(perf *state)
{
    fw_log_warn(state->reader->log, state->reader->lines.number,
                "the file looks truncated: its last sample is incomplete and is left out");
    drop_unfinished_sample(state);
}

/* Where there are headers only they end a sample, so stray blank lines do no harm. */
static void read_blank(perf *state)
{
    state->after_blank = true;
    if (!state->file.shape)
        close_sample(state);
}

/* Whether a line has only columns that are of no use, and so stands where a blank one would. */
static bool is_as_blank(const perf *state, fw_slice line, const fw_perf_header *header)
{
    const fw_perf_survey *file = &state->file;
    if (fw_perf_header_is_certain(header))
        return false;
    if (file->is_tabbed && !file->shape && line.data[0] != '\t' && !fw_perf_header_shape(header))
        return true;
    /* Without its tab, a frame that is only an address looks like phys_addr. */
    return (file->is_tabbed || file->is_one_line || !fw_slice_is_hex(fw_slice_trim(line))) &&
           fw_perf_is_later_columns(line);
}

static void read_content(perf *state, fw_slice line)
{
    fw_reader *reader = state->reader;
    fw_perf_header header = fw_perf_header_parse(line);
    if (is_as_blank(state, line, &header)) {
        read_blank(state);
        return;
    }
    if (reader->lines.unterminated && is_cut_short(state, line, &header)) {
        report_cut(state);
    } else if (is_header(state, line, &header)) {
        open_sample(state, line, header);
    } else if (!read_frame(state, line) && !read_source_line(state, line)) {
        /* Frames that follow belong to this line, whatever it was, and not to the sample above. */
        if (state->after_blank)
            close_sample(state);
        fw_log_skip(reader->log, reader->lines.number, line);
    }
    state->after_blank = false;
}

static void read_line(perf *state, fw_slice line)
{
    /* An unterminated line has at least one byte, even if trimming has left none. */
    if (line.size == 0 && state->reader->lines.unterminated &&
        (line.data[0] == '\t' || (line.data[0] == ' ' && state->file.is_one_line))) {
        report_cut(state);
    } else if (line.size == 0) {
        read_blank(state);
    } else if (fw_perf_is_listing(line)) {
        state->after_blank |= fw_slice_starts(line, "\t\t"); /* disasm is a later column too */
    } else if (line.data[0] != '\t' && fw_perf_is_remark(line)) {
        if (line.data[0] != '#' || state->after_blank)
            close_sample(state);
    } else {
        read_content(state, line);
    }
}

static void read_perf(fw_reader *reader)
{
    fw_perf_stack stack = fw_perf_stack_new(reader);
    fw_perf_survey file = fw_perf_survey_of(reader->head);
    fw_thread_table thread_table = fw_thread_table_new(
        reader, file.shape & FW_PERF_HAS_TIME ? FW_UNIT_NANOSECONDS : FW_UNIT_COUNT);
    fw_perf_events events = fw_perf_events_new(&thread_table);
    stack.is_inlined_bare = file.is_inlined_bare;
    perf state = {
        .reader = reader,
        .file = file,
        .thread_table = &thread_table,
        .events = &events,
        .header_text = fw_pool_string(reader->pool),
        .header_place = fw_pool_string(reader->pool),
        .stack = &stack,
    };

    for (fw_slice line; fw_lines_next(&reader->lines, &line);) {
        read_line(&state, line);
        while (state.is_open && fw_perf_stack_push_run(&stack))
            state.after_blank = false;
    }
    if (reader->lines.source->truncated)
        drop_unfinished_sample(&state);
    close_sample(&state);

    fw_log_report_skipped(reader->log,
                          "a sample's header or a frame, as `perf script` prints them");
    fw_perf_events_report(&events);
}

static fw_recognition probe_perf(fw_head head)
{
    return fw_perf_survey_of(head).verdict;
}

const fw_format fw_format_perf = {"perf", read_perf, .probe = probe_perf};
