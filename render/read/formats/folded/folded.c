/* Folded stacks, with one count or with two. */
#include "base/printable.h"
#include "read/formats/folded/heading.h"
#include "read/formats/folded/line.h"
#include "read/formats/folded/order.h"
#include "read/formats/folded/stacks.h"
#include "read/formats/folded/survey.h"
#include "read/reader/given_unit.h"

typedef struct folded {
    fw_reader *reader;
    fw_folded_stacks *stacks;
    int after, before; /* columns; `before` is FW_NO_METRIC for a single count */
    double scale;
    fw_folded_order order;
    bool has_doubted; /* whether some line is a stack, and has said so: once is enough */
} folded;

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

static void note_doubtful_heading(folded *state, fw_slice line)
{
    if (state->has_doubted)
        return;
    state->has_doubted = true;
    g_autofree char *excerpt = fw_excerpt(line);
    fw_log_note(state->reader->log,
                "line %zu, '%s', is read as a stack; if it is a heading, start it with '#'",
                state->reader->lines.number, excerpt);
}

/* "Total: 12" among the stacks is none of them, unless it is where a sorted list would have it. */
static bool skip_label(folded *state, fw_slice line, fw_slice label)
{
    if (state->reader->settings->input_format)
        return false;
    bool is_in_order = fw_folded_stacks_is_in_order(state->stacks, label);
    if (is_in_order)
        note_doubtful_heading(state, line);
    else
        skip_banner(state->reader, line);
    return !is_in_order;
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
    if (G_UNLIKELY(fw_folded_is_label(stack)) && skip_label(state, line, stack))
        return;
    if (state->before != FW_NO_METRIC && !fw_folded_take_count(&stack, &before)) {
        if (reader->lines.unterminated)
            skip_line(state, line);
        else
            fw_log_fail(reader->log, reader->lines.number,
                        "one count where a before and an after count were expected; if the other "
                        "lines' names merely end in a number, use --input-format folded");
        return;
    }

    fw_node_id node = fw_folded_stacks_add(state->stacks, stack);
    fw_tree_add(&reader->profile->tree, state->after, node, after * state->scale);
    if (state->before != FW_NO_METRIC)
        fw_tree_add(&reader->profile->tree, state->before, node, before * state->scale);
    if (G_UNLIKELY(state->order.track))
        fw_folded_order_add(&state->order, node, after * state->scale, before * state->scale);
    fw_reader_check_size(reader);
}

/* The file names no unit; --unit may. */
static void add_metrics(folded *state, bool has_two_counts)
{
    fw_profile *profile = state->reader->profile;
    fw_measure given = fw_measure_given(state->reader->settings);
    fw_unit unit = given.unit;
    fw_role role = given.role;

    state->scale = given.scale;
    state->after = fw_profile_new_metric(profile, given.name, unit, "samples", role);
    state->before = has_two_counts ? fw_profile_new_metric(profile, "before", unit, "samples", role)
                                   : FW_NO_METRIC;
    fw_profile_metric(profile, state->after)->companions[FW_COMPANION_BEFORE] = state->before;
}

/* Detection sees only the start, and there a log such as "Processed batch 7" is a flat profile. */
static void refuse_if_log(fw_reader *reader)
{
    size_t surveyed = reader->head.bytes.size + strlen(FW_BYTE_ORDER_MARK);
    const fw_tree *tree = &reader->profile->tree;
    bool is_suspect = !reader->settings->input_format && reader->log->skipped > 0 &&
                      fw_source_offset(reader->lines.source) > surveyed;
    for (fw_node_id node = 1; is_suspect && node < tree->count; node++)
        is_suspect = tree->nodes[node].parent == FW_ROOT;
    if (is_suspect)
        fw_log_fail(
            reader->log, 0,
            "no line is a stack with callers, and some have no count; if a log precedes the "
            "profile, cut it off or give --input-format");
}

static void note_doubtful_columns(fw_reader *reader, bool has_two_counts)
{
    if (!has_two_counts)
        fw_log_note(
            reader->log,
            "each line ends in two numbers, but stacks repeat, so the first is read as part "
            "of a name; if they are before and after counts, use --input-format folded-diff");
    else if (!reader->settings->expect_diff)
        fw_log_note(reader->log,
                    "each line ends in two numbers, which are read as before and after counts; if "
                    "the first is part of a name, use --input-format folded");
}

static void read_lines(fw_reader *reader, bool has_two_counts)
{
    fw_folded_survey survey =
        reader->settings->input_format ? (fw_folded_survey){0} : fw_folded_survey_of(reader->head);
    if (survey.columns.is_doubtful)
        note_doubtful_columns(reader, has_two_counts);

    folded state = {.reader = reader, .stacks = fw_folded_stacks_new(reader)};
    add_metrics(&state, has_two_counts);
    state.order = fw_folded_order_start(reader, state.after, state.before);

    for (fw_slice line; fw_lines_next(&reader->lines, &line);) {
        if (fw_folded_is_comment(line))
            continue;
        if (reader->lines.number == survey.doubtful)
            note_doubtful_heading(&state, line);
        if (reader->lines.number <= survey.banner)
            skip_banner(reader, line);
        else
            read_line(&state, line);
    }
    fw_folded_order_finish(&state.order);
    refuse_if_log(reader);
    fw_log_report_skipped(reader->log, has_two_counts
                                           ? "'main;parse BEFORE AFTER'"
                                           : "a stack and a count, as in 'main;parse 12'");
}

static fw_recognition probe_single(fw_head head)
{
    return fw_folded_survey_of(head).verdict;
}

static void read_single(fw_reader *reader)
{
    read_lines(reader, false);
}

static fw_recognition probe_diff(fw_head head)
{
    fw_folded_survey survey = fw_folded_survey_of(head);
    return survey.columns.are_two ? survey.verdict : FW_NO;
}

static void read_diff(fw_reader *reader)
{
    read_lines(reader, true);
}

const fw_format fw_format_folded = {"folded", read_single, .probe = probe_single};
const fw_format fw_format_folded_diff = {"folded-diff", read_diff, .probe = probe_diff};
