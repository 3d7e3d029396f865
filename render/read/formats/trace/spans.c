#include "read/formats/trace/spans.h"

#include "read/formats/trace/edges.h"

/* Clocks that are read and rounded apart make small overlaps, which are not worth a word. */
static const double NOTABLE_LOSS = 0.01;

/* The events of one thread. Until they are finished, a span's `frame` is the number of a label. */
typedef struct lane {
    GArray *spans;   /* fw_trace_span */
    GArray *edges;   /* fw_trace_edge */
    GArray *sources; /* fw_trace_edge: `b` and `e` events that are spans if the trace is clang's */
    int64_t latest;
} lane;

struct fw_trace_spans {
    fw_reader *reader;
    fw_trace_threads *threads;
    fw_keys *labels; /* names and, if they are asked for, the details within them */
    GArray *lanes;   /* lane, by thread; all zero for one without events */
    uint32_t count;  /* of the events that are kept */
    bool is_clang, has_details;
};

fw_trace_spans *fw_trace_spans_new(fw_trace_threads *threads)
{
    return FW_POOL_NEW(threads->reader->pool, fw_trace_spans, .reader = threads->reader,
                       .threads = threads, .labels = fw_keys_new(threads->reader->pool),
                       .lanes = fw_pool_array(threads->reader->pool, sizeof(lane)));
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
            .spans = fw_pool_array(spans->reader->pool, sizeof(fw_trace_span)),
            .edges = fw_pool_array(spans->reader->pool, sizeof(fw_trace_edge)),
            .sources = fw_pool_array(spans->reader->pool, sizeof(fw_trace_edge)),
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
    uint32_t label = fw_keys_add(spans->labels, 0, name);
    if (!begins || detail.size == 0)
        return label;
    spans->has_details = true;
    return spans->reader->settings->event_details ? fw_keys_add(spans->labels, label, detail)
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

    int64_t start = 0;
    int64_t end = 0;
    if ((phase == 'X' && !fw_trace_event_end(event, &end)) ||
        !fw_trace_time_of(spans->threads, event, &start))
        return;
    if (phase == 'X' && end < start)
        fw_json_repair(event->json, "a span with a negative 'dur' takes no time");
    end = phase == 'X' ? MAX(start, end) : start;

    lane *events = lane_of(spans, event);
    bool begins = phase != 'E' && phase != 'e';
    uint32_t label = label_of(spans, event, begins);
    if (!is_source)
        events->latest = MAX(events->latest, end);

    if (phase == 'X')
        g_array_append_vals(events->spans, &(fw_trace_span){start, end, label, spans->count}, 1);
    else
        g_array_append_vals(is_source ? events->sources : events->edges,
                            &(fw_trace_edge){start, label, spans->count, begins}, 1);
    fw_trace_check_held(event, ++spans->count * sizeof(fw_trace_span));
}

static int earlier_first(gconstpointer left, gconstpointer right)
{
    const fw_trace_edge *a = left;
    const fw_trace_edge *b = right;
    return (a->time > b->time) - (a->time < b->time);
}

/* clang writes a span when it ends, so callers come last. Its "Total" events repeat the others. */
static void tidy_clang(const fw_trace_spans *spans, GArray *list)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < list->len; i++) {
        fw_trace_span span = g_array_index(list, fw_trace_span, i);
        fw_slice name =
            fw_keys_get(spans->labels, fw_trace_name_of(spans->labels, span.frame)).text;
        span.rank = spans->count - span.rank;
        if (!fw_slice_starts(name, "Total "))
            g_array_index(list, fw_trace_span, kept++) = span;
    }
    g_array_set_size(list, kept);
}

bool fw_trace_spans_finish(fw_trace_spans *spans)
{
    bool has_any = false;
    for (unsigned thread = 0; thread < spans->lanes->len; thread++) {
        lane *events = &g_array_index(spans->lanes, lane, thread);
        if (!events->spans)
            continue;
        g_array_sort(events->edges, earlier_first); /* stable, so ties keep the file's order */
        fw_trace_pair_edges(events->edges, spans->labels, events->latest, events->spans);
        g_free(g_array_steal(events->edges, NULL));
        if (spans->is_clang) {
            fw_trace_pair_edges(events->sources, spans->labels, events->latest, events->spans);
            tidy_clang(spans, events->spans);
        }
        has_any |= events->spans->len > 0;
    }
    return has_any;
}

static fw_frame_id add_frame(const fw_trace_spans *spans, uint32_t label)
{
    fw_reader *reader = spans->reader;
    fw_slice raw = fw_keys_get(spans->labels, fw_trace_name_of(spans->labels, label)).text;
    g_autofree char *name = raw.size > 0 ? fw_reader_name(reader, raw) : g_strdup("(unnamed)");
    fw_key key = fw_keys_get(spans->labels, label);
    if (key.scope == 0)
        return fw_frames_add(&reader->profile->frames, (fw_frame){.name = name});

    /* Labels are cut at their end, so a header's folders would leave no room for its name. */
    bool is_path = spans->is_clang && fw_slice_is(raw, "Source") && !reader->settings->raw_names;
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
    if (lost > NOTABLE_LOSS * total)
        fw_log_note(reader->log,
                    "some spans outlast the span that they start in and are cut at its end, so "
                    "they show less time than they took");
    if (spans->is_clang && spans->has_details && !reader->settings->event_details)
        fw_log_note(reader->log,
                    "--event-details adds the header, class or function to each event's name");
}

void fw_trace_spans_add(fw_trace_spans *spans, fw_trace_columns columns, bool are_shown)
{
    g_autofree fw_frame_id *frames = g_new0(fw_frame_id, fw_keys_end(spans->labels));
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
        g_free(g_array_steal(events->spans, NULL));
    }
    if (are_shown)
        report(spans, lost, fw_tree_total(&spans->reader->profile->tree, columns.wall));
}
