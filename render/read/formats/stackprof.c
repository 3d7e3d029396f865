/* Ruby's stackprof, as Marshal or JSON. It has stacks only if it was recorded with `raw`. */
#include "read/reader/format.h"
#include "read/reader/graph.h"
#include "read/syntax/keys.h"
#include "read/syntax/value.h"

enum {
    SAMPLES /* the column */
};

typedef struct stackprof {
    fw_reader *reader;
    fw_value document;
    fw_keys *ids;
    fw_call_graph graph; /* which also gives each id its frame */
    int wall, objects;   /* columns, or FW_NO_METRIC */
    double interval;
    fw_value deltas; /* microseconds before each sample; absent unless all have one */
    size_t taken;    /* of those */
    fw_track *track;
} stackprof;

/* JSON has an id as a number in a list, and as a text in a key. */
static uint32_t function_of(stackprof *s, fw_value id)
{
    enum {
        MOST_DIGITS = 20
    };
    const double number[] = {fw_value_number(id)};
    bool is_number = id.size <= MOST_DIGITS && !isnan(*number);
    uint32_t function =
        fw_keys_add(s->ids, 0, is_number ? FW_SLICE_OF_ARRAY(number) : fw_value_text(id));
    if (function == s->graph.functions->len)
        fw_call_graph_define(&s->graph, function, FW_ROOT_FRAME);
    return function;
}

static fw_frame_id frame_of(stackprof *s, uint32_t function)
{
    fw_frame_id *frame = &fw_call_graph_get(&s->graph, function)->frame;
    if (*frame == FW_ROOT_FRAME) {
        fw_log_repair(s->reader->log, 1, "a frame that is missing is unknown");
        *frame = fw_reader_frame(s->reader, (fw_frame_words){0});
    }
    return *frame;
}

static fw_kind kind_of(fw_slice file)
{
    if (fw_slice_is(file, "<cfunc>"))
        return FW_KIND_BUILTIN;
    if (fw_slice_find(file, "/gems/"))
        return FW_KIND_DEPENDENCY;
    bool is_core =
        file.size == 0 || fw_slice_find(file, "/lib/ruby/") || fw_slice_starts(file, "<internal:");
    return is_core ? FW_KIND_CORE : FW_KIND_APP;
}

static void define(stackprof *s, fw_value id, fw_value frame)
{
    fw_slice file = fw_value_text_of(frame, "file");
    fw_frame_words words = {fw_value_text_of(frame, "name"),
                            .line = fw_value_int(fw_value_get(frame, "line")),
                            .kind = kind_of(file)};
    words.file = words.kind == FW_KIND_BUILTIN ? words.file : file;
    fw_call_graph_define(&s->graph, function_of(s, id), fw_reader_frame(s->reader, words));
}

static void charge(const stackprof *s, fw_node_id node, int column, double weight, fw_spread spread)
{
    if (column == FW_NO_METRIC)
        return;
    fw_tree_add(&s->reader->profile->tree, column, node, weight);
    fw_track_spread(s->track, column, weight, spread);
}

static void add_samples(const stackprof *s, fw_node_id node, double count, double duration)
{
    fw_track_sample(s->track, fw_track_end(s->track), duration, node);
    charge(s, node, SAMPLES, count, FW_SPREAD_SAMPLES);
    charge(s, node, s->objects, count * s->interval, FW_SPREAD_EVENLY);
    charge(s, node, s->wall, duration, FW_SPREAD_EVENLY);
}

static void add_run(stackprof *s, fw_node_id node, int count)
{
    if (s->deltas.type == FW_VALUE_NONE) {
        add_samples(s, node, count, count);
        return;
    }
    for (int i = 0; i < count; i++)
        add_samples(s, node, 1, fw_value_int(fw_value_at(s->deltas, s->taken++)) * FW_NS_PER_US);
}

/* `raw` is runs of a depth, that many ids from the root on, and a count. Returns the next run. */
static size_t skip_run(fw_value raw, size_t at)
{
    return at + 2 + (size_t)fw_value_int(fw_value_at(raw, at));
}

static void choose_clock(stackprof *s, fw_value raw)
{
    double samples = 0;
    for (size_t at = 0; (at = skip_run(raw, at)) <= raw.size;)
        samples += fw_value_int(raw.items[at - 1]);
    fw_value deltas = fw_value_get(s->document, "raw_timestamp_deltas");
    bool has_clock = samples > 0 && fw_value_length(deltas) == samples;
    s->deltas = has_clock ? deltas : (fw_value){0};
    s->track = fw_reader_track(s->reader, "", has_clock ? FW_UNIT_NANOSECONDS : FW_UNIT_COUNT);
    if (has_clock && fw_slice_is(fw_value_text_of(s->document, "mode"), "wall"))
        s->wall = fw_reader_sampled_metric(s->reader, "wall", FW_UNIT_NANOSECONDS);
}

/* A function's self weight by line, for a file that has no line for each sample. */
static void share_lines(stackprof *s)
{
    fw_reader *reader = s->reader;
    fw_value frames = fw_value_get(s->document, "frames");
    FW_VALUE_EACH_PAIR (frames, pair) {
        fw_frame_id frame = frame_of(s, function_of(s, pair[0]));
        fw_value lines = fw_value_get(pair[1], "lines");
        FW_VALUE_EACH_PAIR (lines, line) {
            if (!reader->line_shares)
                reader->line_shares = fw_line_shares_new(reader->pool, false);
            fw_frame_id variant =
                fw_frames_at_line(&reader->profile->frames, frame, NULL, fw_value_int(line[0]));
            fw_line_shares_add(reader->line_shares, frame, variant, SAMPLES,
                               fw_value_int(fw_value_at(line[1], 1)));
        }
    }
}

static void read_stacks(stackprof *s, fw_value raw)
{
    fw_profile *profile = s->reader->profile;
    fw_value lines = fw_value_get(s->document, "raw_lines");
    bool has_lines = fw_reader_keeps_lines(s->reader) && fw_value_length(lines) == raw.size;
    if (fw_reader_keeps_lines(s->reader) && !has_lines)
        share_lines(s);
    choose_clock(s, raw);
    size_t at = 0;
    for (size_t end; (end = skip_run(raw, at)) <= raw.size; at = end) {
        if (!fw_reader_check_depth(s->reader, end - at - 2) || !fw_reader_check_size(s->reader))
            return;
        fw_node_id node = FW_ROOT;
        for (size_t i = at + 1; i < end - 1; i++) {
            fw_frame_id frame = frame_of(s, function_of(s, raw.items[i]));
            if (has_lines)
                frame =
                    fw_frames_at_line(&profile->frames, frame, NULL, fw_value_int(lines.items[i]));
            node = fw_tree_child(&profile->tree, node, frame);
        }
        add_run(s, fw_profile_leaf(profile, node), fw_value_int(raw.items[end - 1]));
    }
    if (at < raw.size)
        fw_log_repair(s->reader->log, 1, "an unfinished stack is left out");
}

/* What the edges into a function leave of its total began at the root. */
static void read_graph(stackprof *s, fw_value frames)
{
    g_autoptr(GArray) unlinked = g_array_new(FALSE, TRUE, sizeof(double));
    FW_VALUE_EACH_PAIR (frames, frame) {
        uint32_t function = function_of(s, frame[0]);
        fw_value edges = fw_value_get(frame[1], "edges");
        FW_VALUE_EACH_PAIR (edges, edge) {
            uint32_t callee = function_of(s, edge[0]);
            frame_of(s, callee);
            fw_call_graph_weigh(&s->graph, function, callee, SAMPLES, fw_value_int(edge[1]));
            g_array_set_size(unlinked, s->graph.functions->len);
            g_array_index(unlinked, double, callee) -=
                callee == function ? 0 : fw_value_int(edge[1]);
        }
        g_array_set_size(unlinked, s->graph.functions->len);
        g_array_index(unlinked, double, function) +=
            fw_value_int(fw_value_get(frame[1], "total_samples"));
        *fw_call_graph_self(&s->graph, function, SAMPLES) +=
            fw_reader_weight(s->reader, fw_value_number_of(frame[1], "samples"));
    }
    if (fw_reader_keeps_lines(s->reader))
        share_lines(s);
    for (uint32_t function = 1; function < unlinked->len; function++)
        if (g_array_index(unlinked, double, function) > 0)
            fw_call_graph_weigh(&s->graph, FW_OUTSIDE, function, SAMPLES,
                                g_array_index(unlinked, double, function));
    fw_tree *costs = s->graph.costs;
    for (fw_node_id row = 1; s->objects != FW_NO_METRIC && row < costs->count; row++)
        costs->self[s->objects][row] = costs->self[SAMPLES][row] * s->interval;
    fw_reader_unfold(s->reader, &s->graph);
}

static void read_stackprof(fw_reader *reader)
{
    fw_source *source = reader->lines.source;
    fw_value document = fw_reader_is_at_json(reader) ? fw_value_read_json(reader->pool, source)
                                                     : fw_value_read_ruby(reader->pool, source);
    stackprof s = {reader,
                   document,
                   fw_keys_new(reader->pool),
                   .wall = FW_NO_METRIC,
                   .objects = FW_NO_METRIC,
                   .interval = MAX(fw_value_int(fw_value_get(document, "interval")), 1)};
    fw_profile_ensure_metric(reader->profile, "samples", FW_UNIT_COUNT, FW_ROLE_SAMPLES);
    if (fw_slice_is(fw_value_text_of(document, "mode"), "object"))
        s.objects = fw_reader_sampled_metric(reader, "objects", FW_UNIT_COUNT);
    s.graph = fw_reader_call_graph(reader);

    fw_value frames = fw_value_get(document, "frames");
    FW_VALUE_EACH_PAIR (frames, frame)
        define(&s, frame[0], frame[1]);
    fw_value raw = fw_value_get(document, "raw");
    if (fw_value_length(raw) > 0)
        read_stacks(&s, raw);
    else
        read_graph(&s, frames);
    fw_value_expect_end(source);
}

static fw_recognition probe(fw_head head)
{
    fw_slice start = fw_slice_head(head.bytes, 16);
    return fw_slice_starts(start, "\4\10{") && fw_slice_find(start, ":\14version") ? FW_YES : FW_NO;
}

static const char *const marks[] = {"mode samples frames", NULL};

const fw_format fw_format_stackprof = {"stackprof", read_stackprof, probe, marks, true};
