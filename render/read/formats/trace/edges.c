#include "read/formats/trace/edges.h"

#define NONE UINT32_MAX

typedef enum status {
    OPEN,
    ENDED,
    /* These two were ended by the `E` of a span around them, but their own may still come. */
    ENDED_INSIDE, /* if so, at the same time */
    ENDED_AT_TIE, /* at any time: it began as the other began or ended, so may not be inside it */
} status;

/* What pairing needs to know of a span. */
typedef struct call {
    uint32_t earlier; /* the span of the same name that was innermost when it began, or NONE */
    status status;
} call;

/* The events of one name; or, for name 0, the ends that have none. */
typedef struct name {
    uint32_t innermost;  /* span, or NONE */
    int64_t surplus;     /* of ends over beginnings, as when a recording starts inside spans */
    uint32_t early_ends; /* that found nothing to end, at `early_time` */
    int64_t early_time;
} name;

typedef struct pairing {
    const fw_keys *labels;
    GHashTable *names; /* name, by its label */
    GArray *spans;     /* fw_trace_span */
    unsigned first;    /* of those that are made here, from which they are numbered */
    GArray *calls;     /* call: one for each */
    GArray *open;      /* uint32_t: spans, from the outermost */
} pairing;

static fw_trace_span *span_at(const pairing *p, uint32_t number)
{
    return &g_array_index(p->spans, fw_trace_span, p->first + number);
}

static call *call_at(const pairing *p, uint32_t number)
{
    return &g_array_index(p->calls, call, number);
}

static name *name_of(const pairing *p, uint32_t label)
{
    gpointer key = GUINT_TO_POINTER(fw_trace_name_of(p->labels, label));
    name *found = g_hash_table_lookup(p->names, key);
    if (!found) {
        found = g_memdup2(&(name){.innermost = NONE}, sizeof(name));
        g_hash_table_insert(p->names, key, found);
    }
    return found;
}

static void end_span(const pairing *p, uint32_t number, int64_t time, status new_status)
{
    span_at(p, number)->end = MAX(span_at(p, number)->start, time);
    call_at(p, number)->status = new_status;
}

static uint32_t pop(const pairing *p)
{
    uint32_t number = g_array_index(p->open, uint32_t, p->open->len - 1);
    g_array_set_size(p->open, p->open->len - 1);
    return number;
}

static bool take_early_end(name *events, int64_t time)
{
    bool is_waiting = events->early_ends > 0 && events->early_time == time;
    events->early_ends -= is_waiting;
    return is_waiting;
}

static void begin(const pairing *p, fw_trace_edge edge)
{
    name *events = name_of(p, edge.label);
    uint32_t number = p->calls->len;
    g_array_append_vals(p->spans, &(fw_trace_span){edge.time, edge.time, edge.label, edge.rank}, 1);
    g_array_append_vals(p->calls, &(call){events->innermost, ENDED}, 1);
    if (take_early_end(events, edge.time) || take_early_end(name_of(p, 0), edge.time))
        return;
    call_at(p, number)->status = OPEN;
    events->innermost = number;
    g_array_append_val(p->open, number);
}

static bool may_end(const pairing *p, uint32_t number, int64_t time)
{
    status now = call_at(p, number)->status;
    return now == ENDED_INSIDE ? span_at(p, number)->end == time : now != ENDED;
}

/* The span that an `E` belongs to, or NONE. */
static uint32_t find_span(const pairing *p, name *events, fw_trace_edge edge)
{
    if (edge.label == 0)
        return p->open->len > 0 ? g_array_index(p->open, uint32_t, p->open->len - 1) : NONE;
    while (events->innermost != NONE && !may_end(p, events->innermost, edge.time))
        events->innermost = call_at(p, events->innermost)->earlier;
    return events->innermost;
}

/* Its beginning either came before the recording started, or is about to come at the same time. */
static void note_stray_end(name *events, int64_t time)
{
    if (events->surplus > 0) {
        events->surplus--;
        return;
    }
    events->early_ends = events->early_time == time ? events->early_ends + 1 : 1;
    events->early_time = time;
}

static void end(const pairing *p, fw_trace_edge edge)
{
    name *events = name_of(p, edge.label);
    uint32_t number = find_span(p, events, edge);
    if (number == NONE) {
        note_stray_end(events, edge.time);
        return;
    }
    for (uint32_t inner; call_at(p, number)->status == OPEN && (inner = pop(p)) != number;) {
        int64_t start = span_at(p, inner)->start;
        bool is_tie = start == edge.time || start == span_at(p, number)->start;
        end_span(p, inner, edge.time, is_tie ? ENDED_AT_TIE : ENDED_INSIDE);
    }
    end_span(p, number, edge.time, ENDED);
}

/* An end without a name may be any span's, so its surplus is that of all events. */
static void count_surplus(const pairing *p, const GArray *edges)
{
    name *unnamed = name_of(p, 0);
    for (unsigned i = 0; i < edges->len; i++) {
        fw_trace_edge edge = g_array_index(edges, fw_trace_edge, i);
        int change = edge.begins ? -1 : 1;
        unnamed->surplus += change;
        if (edge.label != 0)
            name_of(p, edge.label)->surplus += change;
    }
}

void fw_trace_pair_edges(const GArray *edges, const fw_keys *labels, int64_t latest, GArray *spans)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(call));
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    pairing p = {labels, names, spans, spans->len, calls, open};
    count_surplus(&p, edges);
    for (unsigned i = 0; i < edges->len; i++) {
        fw_trace_edge edge = g_array_index(edges, fw_trace_edge, i);
        if (edge.begins)
            begin(&p, edge);
        else
            end(&p, edge);
    }
    while (open->len > 0)
        end_span(&p, pop(&p), latest, ENDED);
}
