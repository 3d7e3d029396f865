#include "read/formats/trace/sweep.h"

typedef struct sweep {
    fw_reader *reader;
    fw_trace_columns columns;
    fw_track *track;
    int64_t origin, now;
    fw_node_id node; /* of the innermost open span, or the thread's root */
    GArray *ends;    /* int64_t: of the open spans, from the outermost */
} sweep;

static int outer_first(gconstpointer left, gconstpointer right)
{
    const fw_trace_span *a = left;
    const fw_trace_span *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->end != b->end)
        return a->end > b->end ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static void charge(const sweep *s, int column, double weight, fw_spread spread)
{
    fw_tree_add(&s->reader->profile->tree, column, s->node, weight);
    fw_track_spread(s->track, column, weight, spread);
}

static void advance(sweep *s, int64_t time)
{
    if (s->ends->len > 0)
        charge(s, s->columns.wall, fw_trace_time_between(s->now, time), FW_SPREAD_EVENLY);
    s->now = time;
}

static void step_to(sweep *s, fw_node_id node)
{
    s->node = node;
    fw_track_step(s->track, fw_trace_time_between(s->origin, s->now),
                  s->ends->len > 0 ? node : FW_ROOT);
}

/* When the innermost open span ends. */
static int64_t next_end(const sweep *s)
{
    return s->ends->len > 0 ? g_array_index(s->ends, int64_t, s->ends->len - 1) : INT64_MAX;
}

static void leave_until(sweep *s, int64_t time)
{
    while (s->ends->len > 0 && next_end(s) <= time) {
        advance(s, next_end(s));
        g_array_set_size(s->ends, s->ends->len - 1);
        step_to(s, s->reader->profile->tree.nodes[s->node].parent);
    }
}

static void enter(sweep *s, fw_trace_span span)
{
    advance(s, span.start);
    g_array_append_val(s->ends, span.end);
    step_to(s, fw_tree_child(&s->reader->profile->tree, s->node, span.frame));
    if (s->columns.calls != FW_NO_METRIC)
        charge(s, s->columns.calls, 1, FW_SPREAD_NONE);
    fw_reader_check_depth(s->reader, s->ends->len);
    fw_reader_check_size(s->reader);
}

double fw_trace_sweep(const fw_trace_threads *threads, uint32_t thread, GArray *spans,
                      fw_trace_columns columns)
{
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(int64_t));
    sweep s = {
        .reader = threads->reader,
        .columns = columns,
        .track = fw_trace_thread_track(threads, thread),
        .origin = threads->origin,
        .node = fw_trace_thread_root(threads, thread),
        .ends = ends,
    };
    g_array_sort(spans, outer_first);

    double lost = 0;
    for (unsigned i = 0; i < spans->len && !s.reader->log->error; i++) {
        fw_trace_span span = g_array_index(spans, fw_trace_span, i);
        leave_until(&s, span.start);
        if (span.end > next_end(&s)) {
            lost += fw_trace_time_between(next_end(&s), span.end);
            span.end = next_end(&s);
        }
        enter(&s, span);
    }
    leave_until(&s, INT64_MAX);
    return lost;
}
