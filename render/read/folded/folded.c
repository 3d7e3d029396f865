/* Folded stacks, with one count or with two. */
#include "base/limits.h"
#include "base/printable.h"
#include "read/folded/frame.h"
#include "read/folded/line.h"
#include "read/folded/milestones.h"
#include "read/folded/order.h"
#include "read/measure.h"

/* One frame of a stack: where its text ends, its fingerprint, and the node that it leads to. */
typedef struct step {
    uint32_t end;
    fw_node_id node;
    fw_print print;
} step;

typedef struct folded {
    fw_reader *reader;
    fw_memo memo;
    int after, before; /* columns; `before` is FW_NO_METRIC for a single count */
    double scale;
    fw_folded_order order;

    /* Neighbouring lines mostly start alike, and what they share need not be looked up again. */
    GString *previous;
    step *steps;
    size_t depth;
    fw_milestones milestones;
} folded;

static size_t common_prefix_size(fw_slice a, fw_slice b)
{
    /* Long strides for the library's vector code, then words, then bytes. */
    enum {
        STRIDE = 256,
        WORD = 8
    };
    size_t size = MIN(a.size, b.size);
    size_t at = 0;
    while (at + STRIDE <= size && memcmp(a.data + at, b.data + at, STRIDE) == 0)
        at += STRIDE;
    while (at + WORD <= size && memcmp(a.data + at, b.data + at, WORD) == 0)
        at += WORD;
    while (at < size && a.data[at] == b.data[at])
        at++;
    return at;
}

/* Keeps the steps that `stack` shares with the previous one, which it then replaces. */
static void keep_shared_steps(folded *state, fw_slice stack)
{
    size_t shared = common_prefix_size(stack, fw_slice_of_buffer(state->previous));
    g_string_truncate(state->previous, shared);
    g_string_append_len(state->previous, stack.data + shared, (gssize)(stack.size - shared));

    /* Whether "; " ends a frame depends on what follows, so only a plain ";" can be relied on. */
    while (state->depth > 0) {
        size_t next = state->steps[state->depth - 1].end + 1;
        if (next < shared && stack.data[next] != ' ')
            break;
        state->depth--;
    }
}

static size_t start_of_step(const folded *state, size_t i)
{
    return i > 0 ? state->steps[i - 1].end + 1 : 0;
}

/* A milestone stands as one step for many, so it is used only where depth cannot be past its limit.
 */
static void leap_to_milestone(folded *state, fw_slice stack)
{
    size_t shared = start_of_step(state, state->depth);
    state->milestones.count = 0;
    if (shared > stack.size / 4 || stack.size > FW_MAX_STACK_DEPTH)
        return;

    size_t end = 0;
    fw_node_id node = fw_milestones_find(&state->milestones, stack, &end);
    if (node != FW_ROOT && end >= shared) {
        state->steps[0] = (step){.end = (uint32_t)end, .node = node};
        state->depth = 1;
        __builtin_prefetch(&state->reader->profile->tree.nodes[node + 1]);
    }
}

/* Done for the whole line before any lookup, so that the waits for memory overlap. */
static void split_steps(folded *state, fw_slice stack)
{
    size_t depth = state->depth;
    for (size_t at = start_of_step(state, depth); at < stack.size && depth <= FW_MAX_STACK_DEPTH;) {
        fw_slice text = fw_slice_from(stack, at);
        text.size = fw_folded_frame_size(text);
        at += text.size + 1;
        /* Only as a leaf can "Board_[i]" be a class. */
        fw_print print = fw_print_of(text, G_UNLIKELY(at > stack.size) && fw_slice_ends(text, "]"));
        fw_memo_prefetch(&state->memo, print);
        state->steps[depth++] = (step){.end = (uint32_t)at - 1, .print = print};
    }
    state->depth = depth;
}

static fw_frame_id learn_frame(folded *state, fw_slice stack, size_t i)
{
    fw_slice text =
        fw_slice_between(stack.data + start_of_step(state, i), stack.data + state->steps[i].end);
    fw_frame_id frame = fw_folded_frame(state->reader, text, state->steps[i].end == stack.size);
    fw_memo_add(&state->memo, state->steps[i].print, frame);
    return frame;
}

static fw_node_id node_for(folded *state, fw_slice stack)
{
    if (stack.size > FW_MAX_STACK_DEPTH) /* its frames have to be counted one by one */
        state->depth = 0;
    keep_shared_steps(state, stack);
    leap_to_milestone(state, stack);
    size_t shared = state->depth;
    split_steps(state, stack);

    fw_tree *tree = &state->reader->profile->tree;
    fw_node_id node = shared > 0 ? state->steps[shared - 1].node : FW_ROOT;
    for (size_t i = shared; i < state->depth; i++) {
        fw_frame_id frame = fw_memo_find(&state->memo, state->steps[i].print);
        if (G_LIKELY(frame != FW_ROOT_FRAME) || (frame = learn_frame(state, stack, i)))
            node = fw_tree_child(tree, node, frame);
        state->steps[i].node = node;
        fw_milestones_pass(&state->milestones, state->steps[i].end, node);
    }
    return fw_profile_leaf(state->reader->profile, node);
}

static void skip_line(folded *state, fw_slice line)
{
    fw_reader *reader = state->reader;
    if (!reader->lines.unterminated || !memchr(line.data, ';', line.size)) {
        fw_log_skip(reader->log, reader->lines.number, line);
        return;
    }
    g_autofree char *excerpt = fw_excerpt(line);
    fw_log_warn(reader->log, reader->lines.number,
                "the file looks truncated: its last line, '%s', is incomplete and is left out",
                excerpt);
}

static void skip_banner(fw_reader *reader, fw_slice line)
{
    g_autofree char *excerpt = fw_excerpt(line);
    double count = 0;
    if (fw_folded_take_count(&line, &count))
        fw_log_warn(reader->log, reader->lines.number,
                    "'%s' is taken for a heading and left out; if it is a stack, use "
                    "--input-format folded",
                    excerpt);
    else
        fw_log_skip(reader->log, reader->lines.number, line);
}

static void read_line(folded *state, fw_slice line)
{
    fw_reader *reader = state->reader;
    fw_slice stack = line;
    double after = 0;
    double before = 0;
    if (!fw_folded_take_count(&stack, &after)) {
        skip_line(state, line);
        return;
    }
    if (state->before != FW_NO_METRIC && !fw_folded_take_count(&stack, &before)) {
        if (reader->lines.unterminated)
            skip_line(state, line);
        else
            fw_log_fail(reader->log, reader->lines.number,
                        "one count where a before and an after count were expected; if the other "
                        "lines' names merely end in a number, use --input-format folded");
        return;
    }

    fw_node_id node = node_for(state, stack);
    fw_tree_add(&reader->profile->tree, state->after, node, after * state->scale);
    if (state->before != FW_NO_METRIC)
        fw_tree_add(&reader->profile->tree, state->before, node, before * state->scale);
    if (G_UNLIKELY(state->order.track))
        fw_folded_order_add(&state->order, node, after * state->scale, before * state->scale);
    fw_reader_check_depth(reader, state->depth);
    fw_reader_check_size(reader);
}

/* The file names no unit; --unit may. */
static void add_metrics(folded *state, bool has_two_counts)
{
    fw_profile *profile = state->reader->profile;
    fw_measure given = fw_measure_given(state->reader->options);
    fw_unit unit = given.unit;
    fw_role role = given.role;

    state->scale = given.scale;
    state->after = fw_profile_new_metric(profile, given.name, unit, "samples", role);
    state->before = has_two_counts ? fw_profile_new_metric(profile, "before", unit, "samples", role)
                                   : FW_NO_METRIC;
    fw_profile_metric(profile, state->after)->companions[FW_COMPANION_BEFORE] = state->before;
}

/* Detection sees only the start, and there a log such as "Processed batch 7" is a flat profile. */
static void refuse_if_log(fw_reader *reader, size_t head_size)
{
    const fw_tree *tree = &reader->profile->tree;
    bool is_suspect =
        !reader->options->input_format && reader->log->skipped > 0 &&
        fw_source_offset(reader->lines.source) > head_size + strlen(FW_BYTE_ORDER_MARK);
    for (fw_node_id node = 1; is_suspect && node < tree->count; node++)
        is_suspect = tree->nodes[node].parent == FW_ROOT;
    if (is_suspect)
        fw_log_fail(
            reader->log, 0,
            "no line is a stack with callers, and some have no count; if a log precedes the "
            "profile, cut it off or give --input-format");
}

static void read_lines(fw_reader *reader, bool has_two_counts)
{
    size_t banner = reader->options->input_format ? 0 : fw_folded_survey_of(reader->head).banner;
    g_autoptr(GString) previous = g_string_new(NULL);
    g_autofree step *steps = g_new(step, FW_MAX_STACK_DEPTH + 1);
    folded state = {.reader = reader,
                    .previous = previous,
                    .steps = steps,
                    .memo = fw_memo_empty(),
                    .milestones.nodes = fw_memo_empty()};
    add_metrics(&state, has_two_counts);
    state.order = fw_folded_order_start(reader, state.after, state.before);

    for (fw_slice line; fw_lines_next(&reader->lines, &line);) {
        if (fw_folded_is_comment(line))
            continue;
        if (reader->lines.number <= banner)
            skip_banner(reader, line);
        else
            read_line(&state, line);
    }
    fw_folded_order_finish(&state.order);
    fw_memo_clear(&state.memo);
    fw_memo_clear(&state.milestones.nodes);
    refuse_if_log(reader, reader->head.bytes.size);
    fw_log_report_skipped(reader->log, has_two_counts
                                           ? "'main;parse BEFORE AFTER'"
                                           : "a stack and a count, as in 'main;parse 12'");
}

static fw_verdict probe_single(fw_head head)
{
    return fw_folded_survey_of(head).verdict;
}

static void read_single(fw_reader *reader)
{
    read_lines(reader, false);
}

static fw_verdict probe_diff(fw_head head)
{
    fw_folded_survey survey = fw_folded_survey_of(head);
    return survey.has_two_counts ? survey.verdict : FW_NO;
}

static void read_diff(fw_reader *reader)
{
    read_lines(reader, true);
}

const fw_format fw_format_folded = {"folded", read_single, .probe = probe_single};
const fw_format fw_format_folded_diff = {"folded-diff", read_diff, .probe = probe_diff};
