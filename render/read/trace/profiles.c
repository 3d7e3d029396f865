#include "read/trace/profiles.h"

#include "read/v8/numbers.h"
#include "read/v8/recording.h"
#include "read/v8/samples.h"

#include <math.h>

static const double NS_PER_US = 1e3;

typedef struct range {
    unsigned first, count;
} range;

/* What one event added to the lists of its recording. */
typedef struct chunk {
    int64_t time;
    range samples, times;
} chunk;

typedef struct recording {
    fw_v8_calls calls;
    GArray *chunks;
    uint32_t thread;
    bool is_opened; /* by a `Profile` event, without which `thread` is only the chunks' writer */
} recording;

struct fw_trace_profiles {
    fw_trace_threads *threads;
    fw_v8_nodes *nodes;
    GPtrArray *recordings;
    fw_keys ids;      /* within processes */
    GPtrArray *by_id; /* the latest recording of each */
};

static void free_recording(gpointer data)
{
    recording *r = data;
    fw_v8_calls_clear(&r->calls);
    g_array_unref(r->chunks);
    g_free(r);
}

fw_trace_profiles *fw_trace_profiles_new(fw_trace_threads *threads)
{
    fw_trace_profiles *profiles = g_new(fw_trace_profiles, 1);
    *profiles = (fw_trace_profiles){
        .threads = threads,
        .nodes = fw_v8_nodes_new(threads->reader, "hitCount"),
        .recordings = g_ptr_array_new_with_free_func(free_recording),
        .ids = fw_keys_empty(),
        .by_id = g_ptr_array_new(),
    };
    return profiles;
}

void fw_trace_profiles_free(fw_trace_profiles *profiles)
{
    fw_v8_nodes_free(profiles->nodes);
    g_ptr_array_unref(profiles->recordings);
    fw_keys_clear(&profiles->ids);
    g_ptr_array_unref(profiles->by_id);
    g_free(profiles);
}

static recording *new_recording(fw_trace_profiles *profiles, const fw_trace_event *event)
{
    recording *r = g_new(recording, 1);
    *r = (recording){
        .calls = fw_v8_calls_empty(),
        .chunks = g_array_new(FALSE, FALSE, sizeof(chunk)),
        .thread = fw_trace_thread_of(profiles->threads, event),
    };
    g_ptr_array_add(profiles->recordings, r);
    return r;
}

/* Chunks may precede the event that `opens` their recording. A second such event starts another. */
static recording *recording_of(fw_trace_profiles *profiles, const fw_trace_event *event, bool opens)
{
    uint32_t id = fw_keys_add(&profiles->ids, fw_trace_process_of(profiles->threads, event),
                              fw_trace_event_text(event, FW_TRACE_ID));
    g_ptr_array_set_size(profiles->by_id, (int)fw_keys_end(&profiles->ids));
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

static void read_chunk(fw_trace_profiles *profiles, recording *r, const fw_trace_event *event)
{
    fw_v8_calls *calls = &r->calls;
    chunk added = {
        .time = fw_trace_time_of(profiles->threads, event),
        .samples.first = calls->samples->len,
        .times.first = calls->times->len,
    };
    fw_v8_read_recording(profiles->nodes, calls, event->data[FW_TRACE_CPU_PROFILE]);
    if (calls->times->len == added.times.first)
        fw_v8_read_times(calls, event->data[FW_TRACE_TIME_DELTAS], false);
    read_time(event->data[FW_TRACE_START_TIME], &calls->start);
    read_time(event->data[FW_TRACE_END_TIME], &calls->end);

    added.samples.count = calls->samples->len - added.samples.first;
    added.times.count = calls->times->len - added.times.first;
    g_array_append_val(r->chunks, added);
    fw_trace_check_held(event, calls->samples->len * sizeof(uint32_t) +
                                   calls->times->len * sizeof(double) +
                                   calls->nodes->len * sizeof(fw_v8_node));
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

static void append_range(GArray *to, GArray *from, range part)
{
    size_t size = g_array_get_element_size(from);
    if (part.count > 0)
        g_array_append_vals(to, from->data + part.first * size, part.count);
}

/* Nodes are found by id, so only the samples and their times need the chunks' order. */
static void put_in_order(recording *r)
{
    g_autoptr(GArray) samples = r->calls.samples;
    g_autoptr(GArray) times = r->calls.times;
    r->calls.samples = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), samples->len);
    r->calls.times = g_array_sized_new(FALSE, FALSE, sizeof(double), times->len);
    g_array_sort(r->chunks, earlier_first);
    for (unsigned i = 0; i < r->chunks->len; i++) {
        append_range(r->calls.samples, samples, g_array_index(r->chunks, chunk, i).samples);
        append_range(r->calls.times, times, g_array_index(r->chunks, chunk, i).times);
    }
}

static bool has_samples(const fw_v8_calls *calls)
{
    for (unsigned i = 0; i < calls->nodes->len; i++)
        if (calls->samples->len > 0 || g_array_index(calls->nodes, fw_v8_node, i).self > 0)
            return true;
    return false;
}

static void add_recording(const fw_trace_threads *threads, recording *r)
{
    put_in_order(r);
    /* The first event places a recording that has no start, but too roughly to go with an end. */
    if (isnan(r->calls.start)) {
        r->calls.start = (double)g_array_index(r->chunks, chunk, 0).time / NS_PER_US;
        r->calls.end = NAN;
    }
    r->calls.origin = (double)threads->origin / NS_PER_US;
    g_autofree char *name = fw_trace_thread_name(threads, r->thread);
    fw_v8_add_samples(threads->reader, &r->calls, fw_trace_thread_root(threads, r->thread), name);
}

void fw_trace_profiles_add(fw_trace_profiles *profiles, bool is_cut)
{
    fw_log *log = profiles->threads->reader->log;
    size_t lost = 0;
    for (unsigned i = 0; i < profiles->recordings->len && !log->error; i++) {
        recording *r = g_ptr_array_index(profiles->recordings, i);
        r->calls.is_cut = is_cut;
        if (has_samples(&r->calls))
            add_recording(profiles->threads, r);
        else
            lost += r->calls.samples->len;
    }
    if (lost > 0)
        fw_log_warn(log, 0,
                    "%zu samples are left out because their CPU profile has no nodes; record for "
                    "less time, so that the trace keeps its start",
                    lost);
}
