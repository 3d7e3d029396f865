/* The text of `perf script`: which lines make up a sample. */
#include "read/memo.h"
#include "read/perf/events.h"
#include "read/perf/frame.h"
#include "read/perf/survey.h"

typedef struct perf {
    fw_reader *reader;
    fw_perf_survey file;
    fw_memo memos[2]; /* by `in_java`, on which a name depends */
    GArray *scratch;  /* fw_frame_id */
    bool has_modules; /* some frame line has named one */
    bool after_blank;

    /* The sample being read */
    bool is_open;
    GString *header_text;
    fw_perf_header header;
    size_t header_line;
    bool in_java;
    GArray *stack; /* fw_frame_id, innermost first */

    /* The last frames on the stack that were inlined, and their address */
    size_t inlined;
    GString *inlined_address;
} perf;

/* perf names no module for inlined code, but the frame that shares its address does. */
static void place_inlined(perf *state, fw_slice line, const fw_memory *memory)
{
    fw_frames *frames = &state->reader->profile->frames;
    fw_slice address = fw_slice_next_word(&line);
    if (!fw_slice_is(address, state->inlined_address->str))
        state->inlined = 0;

    if (memory->marked) {
        g_string_truncate(state->inlined_address, 0);
        g_string_append_len(state->inlined_address, address.data, (gssize)address.size);
        state->inlined += memory->count;
        return;
    }
    for (; state->inlined > 0; state->inlined--) {
        fw_frame_id *id =
            &g_array_index(state->stack, fw_frame_id, state->stack->len - state->inlined);
        fw_frame frame = *fw_frames_get(frames, *id);
        frame.module = fw_frames_get(frames, memory->frames[0])->module;
        frame.kind = fw_frames_get(frames, memory->frames[0])->kind;
        *id = fw_frames_add(frames, frame);
    }
}

static inline void push(perf *state, fw_slice line, const fw_memory *memory)
{
    if (G_UNLIKELY(memory->marked || state->inlined > 0))
        place_inlined(state, line, memory);
    g_array_append_vals(state->stack, memory->frames, memory->count);
    fw_reader_check_depth(state->reader, state->stack->len);
    state->after_blank = false;
}

static void push_new(perf *state, fw_slice line, const fw_perf_frame *frame)
{
    g_array_set_size(state->scratch, 0);
    fw_perf_frame_add(state->reader, frame, state->in_java, state->scratch);
    fw_memory *memory = fw_memo_add(&state->memos[state->in_java], line,
                                    (fw_frame_id *)state->scratch->data, state->scratch->len);
    memory->marked = frame->is_inlined;
    state->has_modules |= frame->module.size > 0;
    push(state, line, memory);
}

/* Recorded without a call chain, a sample has its one frame at the end of the header. */
static void push_rest(perf *state)
{
    fw_slice rest = state->header.rest;
    const fw_memory *memory = rest.size ? fw_memo_find(&state->memos[state->in_java], rest) : NULL;
    fw_perf_frame frame;
    if (memory)
        push(state, rest, memory);
    else if (fw_perf_is_plainly_frame(rest) && fw_perf_frame_parse(rest, &frame))
        push_new(state, rest, &frame);
}

static void close_sample(perf *state)
{
    fw_reader *reader = state->reader;
    if (!state->is_open)
        return;
    state->is_open = false;
    if (state->stack->len == 0 && fw_perf_header_shape(&state->header) != state->file.shape) {
        fw_log_skip(reader->log, state->header_line, fw_slice_of(state->header_text->str));
        return;
    }
    if (state->stack->len == 0)
        push_rest(state);

    fw_profile *profile = reader->profile;
    fw_node_id node = fw_reader_thread(reader, state->header.comm, state->header.tid);
    if (state->stack->len == 0)
        node = fw_tree_child(&profile->tree, node,
                             fw_frames_add(&profile->frames, (fw_frame){.name = FW_NO_STACK}));
    for (size_t i = state->stack->len; i-- > 0;)
        node = fw_tree_child(&profile->tree, node, g_array_index(state->stack, fw_frame_id, i));
    fw_perf_count_sample(reader, &state->header, node);
    fw_reader_check_size(reader);
}

static void open_sample(perf *state, fw_slice header_line)
{
    close_sample(state);
    g_string_truncate(state->header_text, 0);
    g_string_append_len(state->header_text, header_line.data, (gssize)header_line.size);
    state->header = fw_perf_header_parse((fw_slice){state->header_text->str, header_line.size});
    state->header_line = state->reader->lines.number;
    state->in_java = fw_slice_starts(state->header.comm, "java");
    state->is_open = true;
    state->after_blank = false;
    state->inlined = 0;
    g_array_set_size(state->stack, 0);
}

static bool is_header(const perf *state, fw_slice line)
{
    if (line.data[0] == '\t' && !fw_perf_header_parse(line).has_time)
        return false;
    fw_perf_header header = fw_perf_header_parse(line);
    if (fw_perf_header_is_certain(&header))
        return true;
    if (fw_perf_header_shape(&header) != state->file.shape)
        return false;
    return state->file.is_one_line ? header.rest.size > 0
                                   : state->file.shape && (state->after_blank || !state->is_open);
}

/* "  shop.cpp:23", which `-F +srcline` puts after a frame. */
static bool is_source_line(const perf *state, fw_slice line)
{
    return state->is_open && !state->after_blank && fw_slice_starts(line, "  ");
}

static void read_other_line(perf *state, fw_slice line)
{
    fw_perf_frame frame;
    bool is_remark = line.data[0] != '\t' && fw_perf_is_remark(line);
    if (!is_remark && is_header(state, line)) {
        open_sample(state, line);
    } else if (!is_remark && (state->is_open || !state->file.shape) &&
               fw_perf_frame_parse(line, &frame) &&
               (fw_perf_is_plainly_frame(line) || !state->has_modules)) {
        if (!state->is_open)
            open_sample(state, fw_slice_of(""));
        push_new(state, line, &frame);
    } else if (!is_source_line(state, line) || is_remark) {
        /* Frames that follow belong to this line, whatever it was, and not to the sample above. */
        if (state->after_blank || (is_remark && line.data[0] != '#'))
            close_sample(state);
        if (!is_remark)
            fw_log_skip(state->reader->log, state->reader->lines.number, line);
    }
}

/* Whether a last line that lacks its newline also lacks something that the others have. */
static bool is_cut_short(const perf *state, fw_slice line)
{
    if (fw_perf_is_remark(line) || (is_source_line(state, line) && !state->file.is_one_line &&
                                    !fw_perf_is_plainly_frame(line)))
        return false;
    if (!is_header(state, line))
        return state->has_modules && !fw_slice_ends(line, ")") &&
               (g_ascii_isspace(line.data[0]) || state->after_blank);
    fw_perf_header header = fw_perf_header_parse(line);
    return fw_perf_header_shape(&header) != state->file.shape ||
           (state->has_modules && !(state->file.is_one_line && fw_slice_ends(line, ")")));
}

/* A stack that has lost its outer frames would be drawn in the wrong place. */
static void drop_last_sample(perf *state)
{
    if (!state->after_blank && !state->file.is_one_line)
        state->is_open = false;
}

static void read_line(perf *state, fw_slice line)
{
    const fw_memory *memory = NULL;
    if (line.size == 0) {
        /* Where there are headers only they end a sample, so stray blank lines do no harm. */
        state->after_blank = true;
        if (!state->file.shape)
            close_sample(state);
    } else if (state->is_open && !state->file.is_one_line &&
               (memory = fw_memo_find(&state->memos[state->in_java], line))) {
        push(state, line, memory);
    } else if (state->reader->lines.unterminated && is_cut_short(state, line)) {
        fw_log_warn(state->reader->log, state->reader->lines.number,
                    "the file looks truncated: its last sample is incomplete and is left out");
        drop_last_sample(state);
    } else {
        read_other_line(state, line);
    }
}

static void read_perf(fw_reader *reader)
{
    g_autoptr(GArray) scratch = g_array_new(FALSE, FALSE, sizeof(fw_frame_id));
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(fw_frame_id));
    g_autoptr(GString) header_text = g_string_new(NULL);
    g_autoptr(GString) inlined_address = g_string_new(NULL);
    perf state = {
        .reader = reader,
        .file = fw_perf_survey_of(reader->head),
        .scratch = scratch,
        .stack = stack,
        .header_text = header_text,
        .inlined_address = inlined_address,
    };
    fw_memo_init(&state.memos[false]);
    fw_memo_init(&state.memos[true]);

    for (fw_slice line; fw_lines_next(&reader->lines, &line);)
        read_line(&state, line);
    if (reader->lines.source->truncated)
        drop_last_sample(&state);
    close_sample(&state);

    fw_memo_clear(&state.memos[false]);
    fw_memo_clear(&state.memos[true]);
    fw_log_report_skipped(reader->log,
                          "a sample's header or a frame, as `perf script` prints them");
    fw_perf_note_other_events(reader);
}

static fw_verdict probe_perf(fw_head head)
{
    return fw_perf_survey_of(head).verdict;
}

const fw_format fw_format_perf = {"perf", probe_perf, read_perf};
