#include "read/trace/spans.h"

/* Clocks that are read and rounded apart make small overlaps, which are not worth a word. */
static const double NOTABLE_LOSS = 0.01;

/* A `B` or an `E` event. */
typedef struct edge {
    int64_t time;
    uint32_t label; /* 0 for an `E` without a name */
    uint32_t rank : 31;
    bool begins : 1;
} edge;

/* The events of one thread. Until they are finished, a span's `frame` is the number of a label. */
typedef struct lane {
    GArray *spans;   /* fw_trace_span */
    GArray *edges;   /* edge */
    GArray *sources; /* edge: `b` and `e` events that are spans if the trace is clang's */
    int64_t latest;
} lane;

struct fw_trace_spans {
    fw_reader *reader;
    fw_trace_threads *threads;
    fw_keys labels;   /* names and, if they are asked for, the details within them */
    GArray *lanes;    /* lane, by thread; all zero for one without events */
    uint32_t count;   /* of the events that are kept */
    size_t backwards; /* how many have a negative length */
    bool is_clang, has_details;
    uint32_t *open_counts; /* while edges are paired: the open spans of each name */
};

static void clear_lane(gpointer data)
{
    lane *events = data;
    g_clear_pointer(&events->spans, g_array_unref);
    g_clear_pointer(&events->edges, g_array_unref);
    g_clear_pointer(&events->sources, g_array_unref);
}

fw_trace_spans *fw_trace_spans_new(fw_trace_threads *threads)
{
    fw_trace_spans *spans = g_new(fw_trace_spans, 1);
    *spans = (fw_trace_spans){
        .reader = threads->reader,
        .threads = threads,
        .labels = fw_keys_empty(),
        .lanes = g_array_new(FALSE, TRUE, sizeof(lane)),
    };
    g_array_set_clear_func(spans->lanes, clear_lane);
    return spans;
}

void fw_trace_spans_free(fw_trace_spans *spans)
{
    fw_keys_clear(&spans->labels);
    g_array_unref(spans->lanes);
    g_free(spans->open_counts);
    g_free(spans);
}

void fw_trace_spans_from_clang(fw_trace_spans *spans)
{
    spans->is_clang = true;
}

static lane *lane_of(fw_trace_spans *spans, const fw_trace_event *event)
{
    uint32_t thread = fw_trace_thread_of(spans->threads, event);
    if (thread >= spans->lanes->len)
        g_array_set_size(spans->lanes, thread + 1);
    lane *events = &g_array_index(spans->lanes, lane, thread);
    if (!events->spans)
        *events = (lane){
            .spans = g_array_new(FALSE, FALSE, sizeof(fw_trace_span)),
            .edges = g_array_new(FALSE, FALSE, sizeof(edge)),
            .sources = g_array_new(FALSE, FALSE, sizeof(edge)),
            .latest = INT64_MIN,
        };
    return events;
}

static uint32_t label_of(fw_trace_spans *spans, const fw_trace_event *event, bool begins)
{
    fw_slice name = fw_trace_event_text(event, FW_TRACE_NAME);
    fw_slice detail = fw_trace_event_text(event, FW_TRACE_ARGS_DETAIL);
    if (!begins && name.size == 0)
        return 0;
    uint32_t label = fw_keys_add(&spans->labels, 0, name);
    if (!begins || detail.size == 0)
        return label;
    spans->has_details = true;
    return spans->reader->options->event_details ? fw_keys_add(&spans->labels, label, detail)
                                                 : label;
}

void fw_trace_spans_take(fw_trace_spans *spans, const fw_trace_event *event)
{
    char phase = event->phase;
    fw_slice name = fw_trace_event_text(event, FW_TRACE_NAME);
    bool is_source = (phase == 'b' || phase == 'e') && fw_slice_is(name, "Source");
    if (phase != 'X' && phase != 'B' && phase != 'E' && !is_source)
        return;
    /* The second sign is for a file that is cut, since the first comes near its end. */
    spans->is_clang |=
        fw_slice_is(name, "ExecuteCompiler") ||
        (is_source && fw_slice_is(fw_trace_event_text(event, FW_TRACE_CATEGORY), "Source"));

    lane *events = lane_of(spans, event);
    bool begins = phase != 'E' && phase != 'e';
    uint32_t label = label_of(spans, event, begins);
    int64_t start = fw_trace_time_of(spans->threads, event);
    int64_t end = phase == 'X' ? fw_trace_event_end(event) : start;
    spans->backwards += end < start;
    end = MAX(start, end);
    if (!is_source)
        events->latest = MAX(events->latest, end);

    if (phase == 'X')
        g_array_append_vals(events->spans, &(fw_trace_span){start, end, label, spans->count}, 1);
    else
        g_array_append_vals(is_source ? events->sources : events->edges,
                            &(edge){start, label, spans->count, begins}, 1);
    fw_trace_check_held(event, ++spans->count * sizeof(fw_trace_span));
}

/* The label of the name alone. */
static uint32_t name_of(const fw_trace_spans *spans, uint32_t label)
{
    uint32_t name = fw_keys_get(&spans->labels, label).scope;
    return name ? name : label;
}

/* Returns the name of the span that it has closed. */
static uint32_t close_innermost(fw_trace_spans *spans, lane *events, GArray *open, int64_t time)
{
    edge begin = g_array_index(open, edge, open->len - 1);
    g_array_set_size(open, open->len - 1);
    fw_trace_span span = {begin.time, MAX(begin.time, time), begin.label, begin.rank};
    g_array_append_val(events->spans, span);
    uint32_t name = name_of(spans, begin.label);
    spans->open_counts[name]--;
    return name;
}

/* An end closes the innermost span of its name, if one is open, and all that are inside that. */
static void pair_edges(fw_trace_spans *spans, lane *events, const GArray *edges)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(edge));
    for (unsigned i = 0; i < edges->len; i++) {
        edge next = g_array_index(edges, edge, i);
        if (next.begins) {
            g_array_append_val(open, next);
            spans->open_counts[name_of(spans, next.label)]++;
        } else if (next.label == 0 && open->len > 0) {
            close_innermost(spans, events, open, next.time);
        } else if (spans->open_counts[next.label] > 0) {
            while (close_innermost(spans, events, open, next.time) != next.label)
                continue;
        }
    }
    while (open->len > 0)
        close_innermost(spans, events, open, events->latest);
}

static int earlier_first(gconstpointer left, gconstpointer right)
{
    const edge *a = left;
    const edge *b = right;
    return (a->time > b->time) - (a->time < b->time);
}

/* clang writes a span when it ends, so callers come last. Its "Total" events repeat the others. */
static void tidy_clang(const fw_trace_spans *spans, GArray *list)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < list->len; i++) {
        fw_trace_span span = g_array_index(list, fw_trace_span, i);
        fw_slice name = fw_keys_get(&spans->labels, name_of(spans, span.frame)).text;
        span.rank = spans->count - span.rank;
        if (!fw_slice_starts(name, "Total "))
            g_array_index(list, fw_trace_span, kept++) = span;
    }
    g_array_set_size(list, kept);
}

bool fw_trace_spans_finish(fw_trace_spans *spans)
{
    spans->open_counts = g_new0(uint32_t, fw_keys_end(&spans->labels));
    bool has_any = false;
    for (unsigned thread = 0; thread < spans->lanes->len; thread++) {
        lane *events = &g_array_index(spans->lanes, lane, thread);
        if (!events->spans)
            continue;
        g_array_sort(events->edges, earlier_first); /* stable, so ties keep the file's order */
        pair_edges(spans, events, events->edges);
        g_clear_pointer(&events->edges, g_array_unref);
        if (spans->is_clang) {
            pair_edges(spans, events, events->sources);
            tidy_clang(spans, events->spans);
        }
        has_any |= events->spans->len > 0;
    }
    return has_any;
}

static fw_frame_id add_frame(const fw_trace_spans *spans, uint32_t label)
{
    fw_reader *reader = spans->reader;
    fw_slice raw = fw_keys_get(&spans->labels, name_of(spans, label)).text;
    g_autofree char *name = raw.size > 0 ? fw_reader_name(reader, raw) : g_strdup("(unnamed)");
    fw_key key = fw_keys_get(&spans->labels, label);
    if (key.scope == 0)
        return fw_frames_add(&reader->profile->frames, (fw_frame){.name = name});

    /* Labels are cut at their end, so a header's folders would leave no room for its name. */
    bool is_path = spans->is_clang && fw_slice_is(raw, "Source") && !reader->options->raw_names;
    fw_slice base = fw_slice_file_name(key.text);
    g_autofree char *file = is_path ? fw_reader_text(reader, key.text) : NULL;
    g_autofree char *detail = fw_reader_name(reader, is_path ? base : key.text);
    g_autofree char *joined = g_strconcat(name, " ", detail, NULL);
    g_autofree char *within_limit = fw_reader_text(reader, fw_slice_of(joined));
    return fw_frames_add(&reader->profile->frames, (fw_frame){.name = within_limit, .file = file});
}

static void report(const fw_trace_spans *spans, double lost, double total)
{
    fw_reader *reader = spans->reader;
    if (spans->backwards > 0)
        fw_log_warn(reader->log, 0,
                    "%zu of the spans have a negative 'dur', and take no time here; let the "
                    "traced work finish before the trace is saved",
                    spans->backwards);
    if (lost > NOTABLE_LOSS * total)
        fw_log_note(reader->log,
                    "some spans outlast the span that they start in and are cut at its end, so "
                    "they show less time than they took");
    if (spans->is_clang && spans->has_details && !reader->options->event_details)
        fw_log_note(reader->log,
                    "--event-details adds the header, class or function to each event's name");
}

void fw_trace_spans_add(fw_trace_spans *spans, fw_trace_columns columns, bool are_shown)
{
    g_autofree fw_frame_id *frames = g_new0(fw_frame_id, fw_keys_end(&spans->labels));
    double lost = 0;
    for (unsigned thread = 0; thread < spans->lanes->len; thread++) {
        lane *events = &g_array_index(spans->lanes, lane, thread);
        if (!events->spans || events->spans->len == 0)
            continue;
        for (unsigned i = 0; i < events->spans->len; i++) {
            fw_trace_span *span = &g_array_index(events->spans, fw_trace_span, i);
            if (frames[span->frame] == FW_ROOT_FRAME)
                frames[span->frame] = add_frame(spans, span->frame);
            span->frame = frames[span->frame];
        }
        lost += fw_trace_sweep(spans->threads, thread, events->spans, columns);
        clear_lane(events);
    }
    if (are_shown)
        report(spans, lost, fw_tree_total(&spans->reader->profile->tree, columns.wall));
}
