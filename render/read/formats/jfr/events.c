#include "read/formats/jfr/events.h"

#include <math.h>

typedef struct rule {
    const char *event;
    fw_jfr_measure measure;
    fw_jfr_slot weight; /* FW_JFR_UNUSED if each event counts as one */
} rule;

/* The first is special: async-profiler writes samples of every sort as the JDK's CPU samples. */
static const rule rules[] = {
    {"jdk.ExecutionSample", FW_JFR_CPU, FW_JFR_UNUSED},
    {"jdk.CPUTimeSample", FW_JFR_CPU_TIME, FW_JFR_PERIOD},
    {"profiler.WallClockSample", FW_JFR_WALL, FW_JFR_SAMPLES},
    {"profiler.WallClockSleeping", FW_JFR_SLEEPING, FW_JFR_SAMPLES},
    {"jdk.NativeMethodSample", FW_JFR_NATIVE, FW_JFR_UNUSED},
    {"jdk.ObjectAllocationSample", FW_JFR_ALLOC, FW_JFR_WEIGHT},
    {"jdk.ObjectAllocationInNewTLAB", FW_JFR_TLAB_NEW, FW_JFR_TLAB_SIZE},
    {"jdk.ObjectAllocationOutsideTLAB", FW_JFR_TLAB_OUTSIDE, FW_JFR_SIZE},
    {"profiler.LiveObject", FW_JFR_LIVE, FW_JFR_SIZE},
    {"profiler.Malloc", FW_JFR_MALLOC, FW_JFR_SIZE},
    {"profiler.Free", FW_JFR_UNFREED, FW_JFR_UNUSED},
    {"jdk.JavaMonitorEnter", FW_JFR_LOCK, FW_JFR_DURATION},
    {"jdk.ThreadPark", FW_JFR_PARK, FW_JFR_DURATION},
};

enum {
    BATCH = 32 /* events whose lookups overlap, since each is likely to miss the cache twice */
};

/* An event on its way into the profile. */
typedef struct entry {
    fw_jfr_record record;
    fw_jfr_measure measure;
    double time, weight;
    fw_jfr_lookup lookup;
    fw_jfr_place place;
} entry;

/* One pass over the events of a chunk. */
typedef struct pass {
    fw_jfr_recording *recording;
    const fw_jfr_chunk *chunk;
    const fw_jfr_settings *settings;
    fw_jfr_stacks *stacks;
    GString *text;
    double start; /* nanoseconds since the recording's epoch */
    double tick;  /* nanoseconds */
} pass;

fw_jfr_recording fw_jfr_recording_new(fw_reader *reader)
{
    return (fw_jfr_recording){
        .reader = reader,
        .metrics = fw_jfr_metrics_empty(reader),
        .jdk = fw_jfr_settings_default(),
        .async_profiler = fw_jfr_settings_default(),
        .heap = fw_jfr_heap_empty(reader->pool),
        .tracks = fw_pool_table_by_text(reader->pool, NULL),
    };
}

static bool is_half_of_tlab(fw_jfr_measure measure)
{
    return measure == FW_JFR_TLAB_NEW || measure == FW_JFR_TLAB_OUTSIDE;
}

static void open_metrics(const pass *state, const rule *how)
{
    fw_jfr_metrics *metrics = &state->recording->metrics;
    /* A metric's own name goes before an alias, so "alloc" is whichever the recording has. */
    if (is_half_of_tlab(how->measure))
        fw_jfr_open_metric(metrics, FW_JFR_TLAB, "alloc");

    if (how->measure == FW_JFR_CPU) {
        fw_jfr_open_metric(metrics, state->settings->execution, how->event);
        if (state->settings->has_wall_too)
            fw_jfr_open_metric(metrics, FW_JFR_WALL, NULL);
    } else if (how->measure != FW_JFR_UNFREED) {
        fw_jfr_open_metric(metrics, how->measure, how->event);
    }
}

static fw_jfr_measure measure_of(const pass *state, const rule *how, const fw_jfr_record *event)
{
    if (how->measure != FW_JFR_CPU)
        return how->measure;
    if (state->settings->has_wall_too) {
        fw_slice name = fw_jfr_text(state->chunk, event, FW_JFR_STATE, state->text);
        if (name.size > 0 && !fw_slice_is(name, "STATE_DEFAULT"))
            return FW_JFR_WALL;
    }
    return state->settings->execution;
}

/* Negative if the event has no usable weight. */
static double weight_of(const pass *state, const rule *how, const fw_jfr_record *event)
{
    if (how->weight == FW_JFR_UNUSED)
        return 1;
    fw_jfr_slot slot = how->weight;
    if (slot == FW_JFR_TLAB_SIZE && fw_jfr_number(event, slot) == 0)
        slot = FW_JFR_SIZE;
    if (!fw_jfr_is_number(event->type->slots[slot]))
        return -1;
    double amount = (double)fw_jfr_number(event, slot);
    return slot == FW_JFR_DURATION || slot == FW_JFR_PERIOD ? round(amount * state->tick) : amount;
}

static double time_of(const pass *state, const fw_jfr_record *event)
{
    uint64_t ticks = fw_jfr_number(event, FW_JFR_START_TIME) - state->chunk->header.start_ticks;
    return state->start + (double)(int64_t)ticks * state->tick;
}

/* Completes an entry that has its record. False if it needs no place in the tree. */
static bool prepare(const pass *state, const rule *how, const char *start, entry *event)
{
    const fw_jfr_record *record = &event->record;
    event->measure = measure_of(state, how, record);
    event->time = time_of(state, record);
    event->weight = weight_of(state, how, record);
    if (event->weight < 0)
        return fw_jfr_repair(
            state->chunk,
            "an event whose size, duration or count is negative or missing is left out", start);
    if (event->measure == FW_JFR_UNFREED) {
        fw_jfr_heap_release(&state->recording->heap, fw_jfr_number(record, FW_JFR_ADDRESS),
                            event->time);
        return false;
    }
    event->lookup = fw_jfr_look_ahead(state->stacks, record);
    return true;
}

static double duration_of(const pass *state, const entry *event)
{
    if (event->measure == FW_JFR_CPU_TIME || event->measure == FW_JFR_LOCK ||
        event->measure == FW_JFR_PARK)
        return event->weight;
    return event->weight * fw_jfr_interval(state->settings, event->measure);
}

static void charge(const pass *state, const entry *event)
{
    fw_jfr_recording *recording = state->recording;
    fw_jfr_place place = event->place;
    if (place.track)
        fw_track_sample(place.track, event->time, duration_of(state, event), place.node);
    fw_jfr_charge(&recording->metrics, event->measure, place, event->weight);
    if (is_half_of_tlab(event->measure))
        fw_jfr_charge(&recording->metrics, FW_JFR_TLAB, place, event->weight);
    if (event->measure == FW_JFR_MALLOC) {
        int64_t address = fw_jfr_number(&event->record, FW_JFR_ADDRESS);
        fw_jfr_heap_allocate(&recording->heap,
                             (fw_jfr_block){address, event->time, event->weight, place});
    }
}

static void add_batch(const pass *state, entry *batch, size_t count)
{
    for (entry *event = batch; event < batch + count; event++) {
        event->place = fw_jfr_place_of(state->stacks, &event->record, &event->lookup);
        fw_jfr_prefetch_charge(&state->recording->metrics, event->measure, event->place.node);
    }
    for (size_t i = 0; i < count; i++)
        charge(state, &batch[i]);
}

/* The rule, or NULL, for each type by its position. Opens the metrics that will be needed. */
static const rule **match_rules(const pass *state)
{
    const GArray *types = state->chunk->types.types;
    const rule **matches = g_new0(const rule *, types->len);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        for (unsigned at = 0; at < types->len; at++) {
            if (state->chunk->has_events[at] &&
                g_str_equal(g_array_index(types, fw_jfr_type, at).name, rules[i].event)) {
                matches[at] = &rules[i];
                open_metrics(state, &rules[i]);
            }
        }
    }
    return matches;
}

static void count_lost(const pass *state, fw_jfr_event *event, const fw_jfr_type *type)
{
    fw_jfr_record record = {0};
    if (fw_jfr_read_event(state->chunk, event, type, &record))
        state->recording->lost += CLAMP(fw_jfr_number(&record, FW_JFR_LOST), 0, G_MAXINT32);
}

static void run(const pass *state)
{
    const fw_jfr_chunk *chunk = state->chunk;
    g_autofree const rule **matches = match_rules(state);
    const fw_jfr_type *loss = fw_jfr_type_named(&chunk->types, "jdk.CPUTimeSamplesLost");
    entry batch[BATCH] = {0};
    size_t count = 0;
    const char *at = chunk->bytes.data + FW_JFR_HEADER_SIZE;
    for (fw_jfr_event event; fw_jfr_next_event(chunk, &at, &event);) {
        const fw_jfr_type *type = fw_jfr_type_of(&chunk->types, event.type_id);
        const rule *how = type ? matches[type->position] : NULL;
        if (how && fw_jfr_read_event(chunk, &event, type, &batch[count].record) &&
            prepare(state, how, event.start, &batch[count]))
            count++;
        else if (type && type == loss)
            count_lost(state, &event, type);
        if (count == BATCH) {
            add_batch(state, batch, count);
            count = 0;
        }
    }
    add_batch(state, batch, count);
}

void fw_jfr_add_events(fw_jfr_recording *recording, const fw_jfr_chunk *chunk)
{
    if (recording->chunks++ == 0)
        recording->epoch = chunk->header.start_time;
    fw_jfr_settings *settings =
        chunk->is_from_async_profiler ? &recording->async_profiler : &recording->jdk;
    fw_jfr_settings_update(settings, chunk);

    fw_jfr_stacks stacks = fw_jfr_stacks_new(recording->reader, chunk, recording->tracks);
    const pass state = {
        .recording = recording,
        .chunk = chunk,
        .settings = settings,
        .stacks = &stacks,
        .text = fw_pool_string(chunk->pool),
        .start = (double)(int64_t)(chunk->header.start_time - recording->epoch),
        .tick = 1e9 / (double)chunk->header.ticks_per_second,
    };
    run(&state);
}

/* The JVM does not say how much time they stood for, so none is made up for them. */
static void note_lost_samples(const fw_jfr_recording *recording)
{
    const fw_profile *profile = recording->reader->profile;
    int column = recording->metrics.columns[FW_JFR_CPU_TIME];
    if (recording->lost == 0 || column == FW_NO_METRIC)
        return;
    double lost = (double)recording->lost;
    double kept = fw_tree_total(&profile->tree, fw_profile_samples(profile, column));
    fw_log_note(recording->reader->log,
                "the JVM lost %s of %s CPU time samples, which 'cpu-time' lacks; a longer period "
                "in jdk.CPUTimeSample#throttle loses fewer",
                fw_format_count(lost).text, fw_format_count(lost + kept).text);
}

static void fail_without_stacks(fw_log *log)
{
    g_autofree char *repairs = fw_log_list_repairs(log);
    if (*repairs)
        fw_log_fail(log, 0,
                    "the recording has no whole chunk with stacks: %s; stop or dump it first "
                    "(`jcmd PID JFR.dump`, `asprof stop`), then copy it in binary mode",
                    repairs);
    else
        fw_log_fail(log, 0,
                    "No stack counts found: the recording has no samples, allocations or lock "
                    "events; record for longer, with settings=profile");
}

void fw_jfr_recording_finish(fw_jfr_recording *recording)
{
    fw_reader *reader = recording->reader;
    if (reader->profile->tree.count == 1)
        fail_without_stacks(reader->log);
    fw_jfr_heap_charge(&recording->heap, &recording->metrics);
    fw_jfr_choose_default(&recording->metrics);
    note_lost_samples(recording);
}
