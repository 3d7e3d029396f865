/*
 * Chrome's trace-event JSON. It may hold V8 CPU profiles, a table of samples and spans, all of the
 * same moments, so each kind has its own metrics. The first that is there is the default.
 */
#include "read/formats/trace/profiles.h"
#include "read/formats/trace/samples.h"
#include "read/formats/trace/spans.h"
#include "read/reader/format.h"

typedef struct trace {
    fw_reader *reader;
    fw_json *json;
    fw_trace_event event;
    fw_trace_threads threads;
    fw_trace_profiles *profiles;
    fw_trace_samples *samples;
    fw_trace_spans *spans;
} trace;

/* A tracer that is killed, or that only appends, never closes an outermost array. */
static void read_events(trace *t)
{
    if (!fw_json_enter_array(t->json))
        return;
    while (fw_json_next_item_if_any(t->json)) {
        if (!fw_trace_event_read(&t->event))
            continue;
        if (t->event.phase == 'M')
            fw_trace_threads_name(&t->threads, &t->event);
        fw_trace_profiles_take(t->profiles, &t->event);
        fw_trace_spans_take(t->spans, &t->event);
    }
}

static void read_samples(trace *t)
{
    FW_JSON_EACH_ITEM (t->json)
        if (fw_trace_event_read(&t->event))
            fw_trace_samples_take(t->samples, &t->event);
}

static void read_members(trace *t)
{
    FW_JSON_EACH_KEY (t->json, key) {
        if (fw_slice_is(key, "traceEvents"))
            read_events(t);
        else if (fw_slice_is(key, "stackFrames"))
            fw_trace_samples_read_frames(t->samples, t->json);
        else if (fw_slice_is(key, "beginningOfTime"))
            fw_trace_spans_from_clang(t->spans);
        else if (fw_slice_is(key, "samples") && fw_json_peek(t->json) == FW_JSON_ARRAY)
            read_samples(t);
    }
}

/*
 * Reports put a profile's calls beside whichever metric they show, and beside samples those of
 * spans would be false. So there are calls only when the spans are shown.
 */
static void add_spans(const trace *t)
{
    fw_profile *profile = t->reader->profile;
    fw_trace_columns columns;
    columns.wall = fw_profile_new_metric(profile, "wall", FW_UNIT_NANOSECONDS, "", FW_ROLE_WEIGHT);
    columns.calls = fw_profile_new_metric(profile, "calls", FW_UNIT_COUNT, "calls", FW_ROLE_CALLS);
    fw_profile_metric(profile, columns.wall)->alias = "span time";

    const char *wanted = t->reader->settings->merge.metric;
    int shown = FW_NO_METRIC;
    bool are_hidden =
        fw_profile_choose_metric(profile, wanted, &shown, NULL) && shown < columns.wall;
    if (are_hidden) {
        fw_profile_drop_metric(profile, columns.calls);
        columns.calls = FW_NO_METRIC;
    }
    fw_trace_spans_add(t->spans, columns, !are_hidden);
}

static void fill_profile(const trace *t, bool is_cut)
{
    fw_profile *profile = t->reader->profile;
    t->reader->thread_roots = FW_ROOTS_IF_SEVERAL;
    fw_trace_profiles_add(t->profiles, is_cut);
    int cpu = fw_profile_find_metric(profile, "cpu");
    if (cpu != FW_NO_METRIC)
        fw_profile_metric(profile, cpu)->alias = "cpu time";
    fw_trace_samples_add(t->samples, is_cut);
    if (fw_trace_spans_finish(t->spans))
        add_spans(t);

    fw_log_report_repairs(t->reader->log); /* they may be why nothing is left */
    if (fw_profile_metric_count(profile) == 0)
        fw_log_fail(t->reader->log, 0,
                    "No stack counts found: the trace has no samples and no spans ('X', or 'B' "
                    "and 'E' events); asynchronous events, instants and counters make no stacks");
}

static void read_trace(fw_reader *reader)
{
    g_autoptr(fw_json) json = fw_json_new(reader->lines.source);
    trace t = {reader, json, fw_trace_event_empty(reader->pool, json),
               .threads = fw_trace_threads_empty(reader)};
    t.event.keeps_lines = fw_reader_keeps_lines(reader);
    t.profiles = fw_trace_profiles_new(&t.threads);
    t.samples = fw_trace_samples_new(&t.threads);
    t.spans = fw_trace_spans_new(&t.threads);

    if (fw_json_peek(json) == FW_JSON_ARRAY)
        read_events(&t);
    else
        read_members(&t);
    bool is_cut = !fw_json_is_whole(json) || reader->lines.source->truncated;
    fw_json_expect_end(json);
    if (!reader->log->error)
        fill_profile(&t, is_cut);
}

static const char *const marks[] = {"traceEvents", "[].ph", "samples[].sf", "stackFrames samples",
                                    NULL};

const fw_format fw_format_trace_event = {"trace-event", read_trace, .json_marks = marks};
