/* The report of macOS's `sample`: a call tree drawn by indentation, with inclusive counts. */
#include "read/formats/dumps/text.h"
#include "read/symbols/native_frame.h"
#include "read/syntax/cache.h"

#define REPORT_HEADING "Analysis of sampling "
#define GRAPH_HEADING "Call graph:"

/* `    +   ! 794 NAME  (in MODULE) + 172  [0x1037cbcac]  FILE:LINE` */
typedef struct row {
    size_t column; /* where its count starts */
    double count;
    fw_slice text;
} row;

typedef struct caller {
    fw_node_id node;
    double self; /* its count, less those of its callees so far */
} caller;

typedef struct report {
    fw_reader *reader;
    fw_cache *functions;
    int samples, wall; /* columns; `wall` is FW_NO_METRIC if the interval is not known */
    double interval;   /* in nanoseconds */

    bool in_graph;
    bool after_blank;
    size_t margin; /* the column of a thread's count */
    GArray *path;  /* caller: from a thread down to the last row */
} report;

static bool parse_row(fw_slice line, row *result)
{
    size_t column = 0;
    while (column < line.size && line.data[column] && strchr(" +!:|", line.data[column]))
        column++;
    fw_slice text = fw_slice_from(line, column);
    fw_slice count = fw_slice_next_word(&text);
    *result = (row){.column = column, .text = fw_slice_trim(text)};
    return result->text.size > 0 && fw_slice_to_number(count, &result->count);
}

/* "Thread_12", then perhaps ": NAME", then perhaps "   DispatchQueue_1: QUEUE  (serial)". */
static fw_node_id thread_node(fw_reader *reader, fw_slice text)
{
    fw_slice name = fw_slice_trim(fw_slice_take_until(&text, "DispatchQueue_"));
    fw_slice id = fw_slice_head(name, 0);
    if (fw_slice_strip_prefix(&name, "Thread_"))
        id = fw_slice_take_until(&name, ":");
    if (name.size == 0) {
        fw_slice_take_until(&text, ": ");
        name = fw_slice_take_until(&text, "  (");
    }
    return fw_reader_thread(reader, fw_slice_trim(name), id);
}

/*
 * A function has a row for each call site, whose place may be in a header that was inlined there.
 * The first place stands for all, or the function would fall apart into one for each file.
 */
static fw_frame_id frame_for(report *state, fw_slice text)
{
    bool has_module = fw_slice_find(text, "  (in ") != NULL;
    fw_native frame = {.symbol = fw_slice_take_until(&text, has_module ? "  (in " : "  [")};
    if (has_module)
        frame.module = fw_slice_take_until(&text, fw_slice_find(text, ") ") ? ") " : ")");
    fw_fingerprint fingerprint =
        fw_fingerprint_of(frame.symbol, fw_fingerprint_of(frame.module, 0).low);
    fw_frame_id id = fw_cache_find(state->functions, fingerprint);
    if (id != FW_ROOT_FRAME)
        return id;

    fw_slice_take_until(&text, "]  ");
    frame.line = fw_dump_take_line(&text);
    frame.file = text;
    if (fw_slice_is(frame.symbol, "???"))
        frame.symbol.size = 0;
    if (fw_slice_is(frame.module, "<unknown binary>"))
        frame.module.size = 0;
    frame.kind = frame.symbol.size + frame.module.size > 0 ? FW_KIND_NATIVE : FW_KIND_UNKNOWN;
    id = fw_native_add(state->reader, &state->reader->profile->frames, frame);
    fw_cache_add(state->functions, fingerprint, id);
    return id;
}

/* A row's self count is known once its last callee has been read. */
static void close_down_to(report *state, size_t depth)
{
    fw_tree *tree = &state->reader->profile->tree;
    while (state->path->len > depth) {
        caller last = g_array_index(state->path, caller, state->path->len - 1);
        g_array_set_size(state->path, state->path->len - 1);
        if (state->path->len == 0 && last.self > 0)
            last.node = fw_reader_remark(state->reader, last.node, FW_NO_STACK);
        fw_tree_add(tree, state->samples, last.node, last.self);
        if (state->wall != FW_NO_METRIC)
            fw_tree_add(tree, state->wall, last.node, last.self * state->interval);
    }
}

/* False if the row has no caller, or counts more than its caller has left. */
static bool read_row(report *state, row next)
{
    fw_reader *reader = state->reader;
    if (state->path->len == 0)
        state->margin = next.column;
    if (next.column < state->margin)
        return false;
    size_t depth = (next.column - state->margin) / 2;
    close_down_to(state, depth);
    if (depth > state->path->len)
        return false;

    caller callee = {.self = next.count};
    if (depth == 0) {
        callee.node = thread_node(reader, next.text);
    } else {
        caller *parent = &g_array_index(state->path, caller, depth - 1);
        if (next.count > parent->self)
            return false;
        parent->self -= next.count;
        callee.node =
            fw_tree_child(&reader->profile->tree, parent->node, frame_for(state, next.text));
    }
    g_array_append_val(state->path, callee);
    fw_reader_check_depth(reader, depth);
    fw_reader_check_size(reader);
    return true;
}

/* "Analysis of sampling rg (pid 64751) every 1 millisecond" */
static void read_heading(report *state, fw_slice text)
{
    fw_profile *profile = state->reader->profile;
    fw_slice unit = fw_slice_last_word(&text);
    double count = 0;
    if (!fw_slice_to_number(fw_slice_last_word(&text), &count))
        return;
    if (fw_slice_starts(unit, "millisecond"))
        state->interval = count * 1e6;
    else if (fw_slice_starts(unit, "microsecond"))
        state->interval = count * 1e3;

    /* A metric that left out an earlier report would mislead. */
    if (state->interval > 0 && profile->tree.count == 1) {
        state->wall =
            fw_profile_ensure_metric(profile, "wall", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT);
        fw_profile_metric(profile, state->wall)->companions[FW_COMPANION_SAMPLES] = state->samples;
    }
}

static void read_line(report *state, fw_slice line)
{
    fw_reader *reader = state->reader;
    fw_slice text = fw_dump_content(line);
    bool is_heading = fw_slice_starts(text, REPORT_HEADING);
    row next;
    if (text.size == 0 || (reader->lines.unterminated && state->in_graph && !state->after_blank &&
                           !fw_slice_find(text, "]"))) {
        state->after_blank |= !reader->lines.unterminated;
        return;
    }

    if (state->in_graph && parse_row(line, &next)) {
        if (!read_row(state, next))
            fw_log_skip(reader->log, reader->lines.number, line);
    } else if (!state->in_graph || state->after_blank || is_heading ||
               fw_slice_starts(text, "Total number in stack")) {
        /* The sections after the graph repeat it in other orders. */
        close_down_to(state, 0);
        state->in_graph = fw_slice_is(text, GRAPH_HEADING);
        if (is_heading)
            read_heading(state, text);
    } else {
        fw_log_skip(reader->log, reader->lines.number, line);
    }
    state->after_blank = false;
}

static void read_report(fw_reader *reader)
{
    fw_profile *profile = reader->profile;
    report state = {
        .reader = reader,
        .functions = fw_cache_new(reader->pool),
        .samples = fw_profile_ensure_metric(profile, "samples", FW_UNIT_COUNT, FW_ROLE_SAMPLES),
        .wall = FW_NO_METRIC,
        .path = fw_pool_array(reader->pool, sizeof(caller)),
    };
    reader->thread_roots = FW_ROOTS_IF_SEVERAL;
    for (fw_slice line; fw_lines_next(&reader->lines, &line);)
        read_line(&state, line);

    if (state.in_graph && !state.after_blank)
        fw_log_warn(reader->log, reader->lines.number,
                    "the file looks truncated: it ends inside the call graph, so the samples of "
                    "any missing callees count as their callers' own");
    close_down_to(&state, 0);
    fw_log_report_skipped(reader->log,
                          "a count and a function, under a caller that has as many samples");
}

static bool is_sign(fw_slice line, fw_slice next)
{
    row first;
    line = fw_slice_trim(line);
    return (fw_slice_starts(line, REPORT_HEADING) && fw_slice_find(line, " (pid ")) ||
           (fw_slice_is(line, GRAPH_HEADING) && parse_row(next, &first) &&
            fw_slice_starts(first.text, "Thread_"));
}

static fw_recognition probe_report(fw_head head)
{
    return fw_dump_probe(head, is_sign);
}

const fw_format fw_format_macos_sample = {"macos-sample", read_report, .probe = probe_report};
