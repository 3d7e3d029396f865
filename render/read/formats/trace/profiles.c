#include "read/formats/trace/profiles.h"

#include "read/formats/v8/numbers.h"
#include "read/formats/v8/recording.h"
#include "read/formats/v8/samples.h"

#include <math.h>

typedef struct range {
    unsigned first, count;
} range;

/* What one event added to the lists of its recording. */
typedef struct chunk {
    int64_t time;
    range samples, times;
} chunk;

/* Who asked V8 for a recording, in the order in which DevTools prefers them. */
typedef enum source {
    INTERNAL,  /* the tracing itself */
    INSPECTOR, /* console.profile(), or node --cpu-prof */
    OTHER,
} source;

typedef struct recording {
    fw_v8_calls calls;
    GArray *chunks;
    uint32_t thread;
    bool is_opened; /* by a `Profile` event, without which `thread` is only the chunks' writer */
    source source;
    bool is_redundant; /* another recording of its thread is used instead */
} recording;

struct fw_trace_profiles {
    fw_trace_threads *threads;
    fw_v8_nodes *nodes;
    GPtrArray *recordings;
    fw_keys *ids;     /* within processes */
    GPtrArray *by_id; /* the latest recording of each */
};

fw_trace_profiles *fw_trace_profiles_new(fw_trace_threads *threads)
{
    return FW_POOL_NEW(threads->reader->pool, fw_trace_profiles, .threads = threads,
                       .nodes = fw_v8_nodes_new(threads->reader, "hitCount"),
                       .recordings = fw_pool_list(threads->reader->pool, NULL),
                       .ids = fw_keys_new(threads->reader->pool),
                       .by_id = fw_pool_list(threads->reader->pool, NULL));
}

static recording *new_recording(fw_trace_profiles *profiles, const fw_trace_event *event)
{
    fw_pool *pool = profiles->threads->reader->pool;
    recording *r =
        FW_POOL_NEW(pool, recording, .calls = fw_v8_calls_empty(pool),
                    .chunks = fw_pool_array(pool, sizeof(chunk)),
                    .thread = fw_trace_thread_of(profiles->threads, event), .source = OTHER);
    g_ptr_array_add(profiles->recordings, r);
    return r;
}

/* Chunks may precede the event that `opens` their recording. A second such event starts another. */
static recording *recording_of(fw_trace_profiles *profiles, const fw_trace_event *event, bool opens)
{
    uint32_t id = fw_keys_add(profiles->ids, fw_trace_process_of(profiles->threads, event),
                              fw_trace_event_text(event, FW_TRACE_ID));
    g_ptr_array_set_size(profiles->by_id, (int)fw_keys_end(profiles->ids));
    recording *r = g_ptr_array_index(profiles->by_id, id);
    if (!r || (opens && r->is_opened))
        g_ptr_array_index(profiles->by_id, id) = r = new_recording(profiles, event);
    if (opens) {
        r->thread = fw_trace_thread_of(profiles->threads, event);
        r->is_opened = true;
    }
    return r;
}

static void read_time(fw_json *json, double *time)
{
    double given = fw_v8_read_time(json);
    if (!isnan(given))
        *time = given;
}

static void read_source(recording *r, const fw_trace_event *event)
{
    fw_slice name = fw_trace_event_text(event, FW_TRACE_PROFILE_SOURCE);
    if (fw_slice_is(name, "Internal"))
        r->source = INTERNAL;
    else if (fw_slice_is(name, "Inspector"))
        r->source = INSPECTOR;
}

static void read_chunk(fw_trace_profiles *profiles, recording *r, const fw_trace_event *event)
{
    fw_v8_calls *calls = &r->calls;
    chunk added = {.samples.first = calls->samples->len, .times.first = calls->times->len};
    /* Later chunks need its nodes, so one with a bad time stays where it is in the file. */
    if (!fw_trace_time_of(profiles->threads, event, &added.time) && r->chunks->len > 0)
        added.time = g_array_index(r->chunks, chunk, r->chunks->len - 1).time;
    read_source(r, event);
    fw_v8_read_recording(profiles->nodes, calls, event->data[FW_TRACE_CPU_PROFILE]);
    if (calls->times->len == added.times.first)
        fw_v8_read_times(calls, event->data[FW_TRACE_TIME_DELTAS], false);
    if (event->keeps_lines)
        fw_v8_read_lines(calls, event->data[FW_TRACE_LINES]);
    read_time(event->data[FW_TRACE_START_TIME], &calls->start);
    read_time(event->data[FW_TRACE_END_TIME], &calls->end);

    added.samples.count = calls->samples->len - added.samples.first;
    added.times.count = calls->times->len - added.times.first;
    g_array_append_val(r->chunks, added);
    fw_trace_check_held(
        event, calls->samples->len * sizeof(uint32_t) + calls->lines->len * sizeof(int) +
                   calls->times->len * sizeof(double) + calls->nodes->len * sizeof(fw_v8_node));
}

void fw_trace_profiles_take(fw_trace_profiles *profiles, const fw_trace_event *event)
{
    fw_slice name = fw_trace_event_text(event, FW_TRACE_NAME);
    bool is_instant = event->phase == 'I' || event->phase == 'i';
    bool opens = fw_slice_is(name, "Profile");
    if (event->phase == 'P' && (opens || fw_slice_is(name, "ProfileChunk")))
        read_chunk(profiles, recording_of(profiles, event, opens), event);
    else if ((is_instant || event->phase == 'P') && fw_slice_is(name, "CpuProfile") &&
             fw_json_peek(event->data[FW_TRACE_CPU_PROFILE]) == FW_JSON_OBJECT)
        read_chunk(profiles, new_recording(profiles, event), event);
}

static int earlier_first(gconstpointer left, gconstpointer right)
{
    const chunk *a = left;
    const chunk *b = right;
    return (a->time > b->time) - (a->time < b->time);
}

static void append_range(GArray *to, const void *from, range part)
{
    size_t size = g_array_get_element_size(to);
    if (part.count > 0)
        g_array_append_vals(to, (const char *)from + part.first * size, part.count);
}

/* Nodes are found by id, so only the lists of samples need the chunks' order. */
static void put_in_order(recording *r)
{
    g_autofree uint32_t *samples = g_array_steal(r->calls.samples, NULL);
    g_autofree double *times = g_array_steal(r->calls.times, NULL);
    g_autofree int *lines = r->calls.lines->len > 0 ? g_array_steal(r->calls.lines, NULL) : NULL;
    g_array_sort(r->chunks, earlier_first);
    for (unsigned i = 0; i < r->chunks->len; i++) {
        chunk each = g_array_index(r->chunks, chunk, i);
        append_range(r->calls.samples, samples, each.samples);
        append_range(r->calls.times, times, each.times);
        if (lines)
            append_range(r->calls.lines, lines, each.samples);
    }
}

static bool has_samples(const fw_v8_calls *calls)
{
    for (unsigned i = 0; i < calls->nodes->len; i++)
        if (calls->samples->len > 0 || g_array_index(calls->nodes, fw_v8_node, i).self > 0)
            return true;
    return false;
}

static void finish_recording(const fw_trace_threads *threads, recording *r, bool is_cut)
{
    put_in_order(r);
    r->calls.is_cut = is_cut;
    /* The first event places a recording that has no start, but too roughly to go with an end. */
    if (isnan(r->calls.start)) {
        r->calls.start = (double)g_array_index(r->chunks, chunk, 0).time / FW_NS_PER_US;
        r->calls.end = NAN;
    }
    r->calls.origin = (double)threads->origin / FW_NS_PER_US;
}

static int preferred_first(gconstpointer left, gconstpointer right)
{
    const recording *a = *(recording *const *)left;
    const recording *b = *(recording *const *)right;
    if (a->thread != b->thread)
        return a->thread < b->thread ? -1 : 1;
    if (a->source != b->source)
        return a->source < b->source ? -1 : 1;
    return (a->calls.start > b->calls.start) - (a->calls.start < b->calls.start);
}

static double last_sample_time(const fw_v8_calls *calls)
{
    double time = calls->start;
    for (unsigned i = 0; i < calls->times->len; i++)
        time = g_array_index(calls->times, double, i) + (calls->has_absolute_times ? 0 : time);
    return time;
}

/*
 * Several profilers may sample one thread at once. Only the preferred source's recordings count,
 * and of those only the ones that follow one another. Returns how many do not count.
 */
static size_t mark_redundant(GPtrArray *recordings)
{
    g_ptr_array_sort(recordings, preferred_first);
    size_t count = 0;
    const recording *kept = NULL;
    double end = 0;
    for (unsigned i = 0; i < recordings->len; i++) {
        recording *r = g_ptr_array_index(recordings, i);
        r->is_redundant = kept && kept->thread == r->thread &&
                          (kept->source != r->source || r->calls.start < end);
        count += r->is_redundant;
        if (!r->is_redundant) {
            kept = r;
            end = last_sample_time(&r->calls);
        }
    }
    return count;
}

static void add_recording(const fw_trace_threads *threads, const recording *r)
{
    g_autofree char *name = fw_trace_thread_name(threads, r->thread);
    fw_v8_add_samples(threads->reader, &r->calls, fw_trace_thread_root(threads, r->thread), name);
}

void fw_trace_profiles_add(fw_trace_profiles *profiles, bool is_cut)
{
    fw_log *log = profiles->threads->reader->log;
    g_autoptr(GPtrArray) of_known_threads = g_ptr_array_new();
    for (unsigned i = 0; i < profiles->recordings->len; i++) {
        recording *r = g_ptr_array_index(profiles->recordings, i);
        finish_recording(profiles->threads, r, is_cut);
        if (r->is_opened && has_samples(&r->calls))
            g_ptr_array_add(of_known_threads, r);
    }
    size_t redundant = mark_redundant(of_known_threads);
    if (redundant > 0)
        fw_log_note(log,
                    "a thread has several CPU profiles, so %zu %s left out to count its time once",
                    redundant, redundant > 1 ? "are" : "is");

    for (unsigned i = 0; i < profiles->recordings->len && !log->error; i++) {
        const recording *r = g_ptr_array_index(profiles->recordings, i);
        if (!has_samples(&r->calls))
            fw_log_repair(
                log, r->calls.samples->len,
                "a sample is left out because the trace has lost its CPU profile's nodes");
        else if (!r->is_redundant)
            add_recording(profiles->threads, r);
    }
}
