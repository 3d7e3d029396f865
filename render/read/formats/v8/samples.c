#include "read/formats/v8/samples.h"

#include "base/quantity.h"
#include "read/formats/v8/stacks.h"

#include <math.h>

typedef struct columns {
    int samples;
    int cpu; /* FW_NO_METRIC if nothing tells the time */
} columns;

static columns add_metrics(fw_profile *profile, bool has_time)
{
    columns made = {.cpu = FW_NO_METRIC};
    if (has_time)
        made.cpu = fw_profile_ensure_metric(profile, "cpu", FW_UNIT_NANOSECONDS, FW_ROLE_WEIGHT);
    made.samples = fw_profile_ensure_metric(profile, "samples", FW_UNIT_COUNT, FW_ROLE_SAMPLES);
    if (has_time)
        fw_profile_metric(profile, made.cpu)->companions[FW_COMPANION_SAMPLES] = made.samples;
    return made;
}

/* The time to share among samples that have none. A part of a recording cannot have it all. */
static double span_of(const fw_v8_calls *calls)
{
    return !calls->is_cut && calls->end > calls->start ? calls->end - calls->start : 0;
}

/* Reads the samples' times in turn, as microseconds that never decrease. */
typedef struct sample_clock {
    const fw_v8_calls *calls;
    unsigned next;
    double reading; /* by the file, whose deltas may be negative */
    double now, first;
    double end;  /* on the same scale as `now`; NAN if unknown */
    double step; /* for each sample past the last time given */
} sample_clock;

/* Shares what is left until the end, or goes on at the mean pace if the end is not known. */
static double estimate_step(const sample_clock *clock)
{
    unsigned known = clock->next;
    unsigned left = clock->calls->samples->len + 1 - known;
    if (!isnan(clock->end))
        return MAX(clock->end - clock->now, 0) / left;
    return left > 1 && known > 1 ? (clock->now - clock->first) / (known - 1) : 0;
}

static inline double advance(sample_clock *clock)
{
    const fw_v8_calls *calls = clock->calls;
    if (clock->next < calls->times->len) {
        double time = g_array_index(calls->times, double, clock->next);
        clock->reading = calls->has_absolute_times ? time : clock->reading + time;
        clock->now = clock->reading > clock->now ? clock->reading : clock->now; /* not for NAN */
    } else {
        if (clock->next == MAX(calls->times->len, 1))
            clock->step = estimate_step(clock);
        clock->now += clock->step;
    }
    clock->next++;
    return clock->now;
}

static double first_known(const GArray *times)
{
    for (unsigned i = 0; i < times->len; i++)
        if (!isnan(g_array_index(times, double, i)))
            return g_array_index(times, double, i);
    return 0;
}

/* Stands at the first sample. What precedes that is start-up, and belongs to nobody. */
static sample_clock start_clock(const fw_v8_calls *calls)
{
    sample_clock clock = {.calls = calls, .next = 1, .end = span_of(calls)};
    if (calls->times->len == 0)
        return clock;

    clock.first = clock.now = clock.reading = first_known(calls->times);
    /* An end is of no use on another clock than the samples', such as the calendar's. */
    if (calls->has_absolute_times)
        clock.end = calls->start <= clock.first ? calls->end : NAN;
    else
        clock.end = calls->end - calls->start;
    return clock;
}

static void report_missing_times(fw_reader *reader, const fw_v8_calls *calls, bool has_time)
{
    unsigned samples = calls->samples->len;
    unsigned times = calls->times->len;
    if (has_time && times < samples)
        reader->profile->caveat = "Time is estimated for the samples that the file gives none for.";
    if (times == 0 || calls->is_cut)
        return;
    if (times < samples)
        fw_log_repair(reader->log, samples - times, "a sample without a time is given an estimate");
    else
        fw_log_repair(reader->log, times - samples, "a time without a sample is ignored");
}

typedef struct weight {
    double samples, time;
} weight;

/*
 * One weight for each node, and a last one for the samples that match none. Summing before any
 * stack is looked up leaves one memory access for each sample. The caller frees the array.
 */
static weight *sum_by_node(const fw_v8_calls *calls, const fw_v8_stacks *stacks)
{
    weight *weights = g_new0(weight, calls->nodes->len + 1);
    sample_clock clock = start_clock(calls);
    for (unsigned i = 0; i < calls->samples->len; i++) {
        uint32_t position = fw_v8_stacks_find(stacks, g_array_index(calls->samples, uint32_t, i));
        weight *sum = &weights[MIN(position, calls->nodes->len)];
        double taken = clock.now;
        sum->time += advance(&clock) - taken;
        sum->samples++;
    }
    return weights;
}

/* A builtin has no file, and V8 gives it the line of its caller. */
static fw_node_id leaf_at_line(fw_reader *reader, fw_v8_stacks *stacks, uint32_t position, int line)
{
    fw_profile *profile = reader->profile;
    fw_node_id leaf = fw_v8_stacks_leaf(stacks, position);
    fw_node place = profile->tree.nodes[leaf];
    if (line == 0 || !*fw_frames_get(&profile->frames, place.frame)->file)
        return leaf;
    return fw_tree_child(&profile->tree, place.parent,
                         fw_frames_at_line(&profile->frames, place.frame, NULL, line));
}

static void add_weight(fw_tree *tree, columns column, fw_node_id leaf, weight added)
{
    fw_tree_add(tree, column.samples, leaf, added.samples);
    if (column.cpu != FW_NO_METRIC)
        fw_tree_add(tree, column.cpu, leaf, added.time * FW_NS_PER_US);
}

/* This and the next return how many samples match no node. */
static size_t add_by_node(fw_reader *reader, const fw_v8_calls *calls, fw_v8_stacks *stacks,
                          columns column)
{
    uint32_t count = calls->nodes->len;
    g_autofree weight *weights = sum_by_node(calls, stacks);
    for (uint32_t at = 0; at <= count && !reader->log->error; at++)
        if (weights[at].samples > 0)
            add_weight(&reader->profile->tree, column,
                       fw_v8_stacks_leaf(stacks, at < count ? at : FW_V8_NONE), weights[at]);
    return (size_t)weights[count].samples;
}

static size_t add_by_line(fw_reader *reader, const fw_v8_calls *calls, fw_v8_stacks *stacks,
                          columns column)
{
    size_t missing = 0;
    sample_clock clock = start_clock(calls);
    for (unsigned i = 0; i < calls->samples->len && !reader->log->error; i++) {
        uint32_t position = fw_v8_stacks_find(stacks, g_array_index(calls->samples, uint32_t, i));
        fw_node_id leaf =
            leaf_at_line(reader, stacks, position, g_array_index(calls->lines, int, i));
        double taken = clock.now;
        add_weight(&reader->profile->tree, column, leaf, (weight){1, advance(&clock) - taken});
        missing += position == FW_V8_NONE;
        fw_reader_check_size(reader);
    }
    return missing;
}

/* The reading of the clock that is 0 on the track. */
static double origin_of(const sample_clock *clock)
{
    const fw_v8_calls *calls = clock->calls;
    bool is_absolute = calls->has_absolute_times && calls->times->len > 0;
    double origin = is_absolute ? calls->origin : calls->origin - calls->start;
    return isnan(origin) ? clock->first : origin;
}

static void fill_track(fw_reader *reader, const fw_v8_calls *calls, fw_v8_stacks *stacks,
                       const char *thread, columns column)
{
    fw_track *track = fw_reader_track(reader, thread, FW_UNIT_NANOSECONDS);
    sample_clock clock = start_clock(calls);
    double origin = origin_of(&clock);
    for (unsigned i = 0; track && i < calls->samples->len && !reader->log->error; i++) {
        uint32_t position = fw_v8_stacks_find(stacks, g_array_index(calls->samples, uint32_t, i));
        double taken = clock.now;
        int line = calls->lines->len > 0 ? g_array_index(calls->lines, int, i) : 0;
        fw_track_step(track, (taken - origin) * FW_NS_PER_US,
                      leaf_at_line(reader, stacks, position, line));
        fw_track_weigh(track, column.cpu, (advance(&clock) - taken) * FW_NS_PER_US);
        fw_track_weigh(track, column.samples, 1);
    }
    fw_track_step(track, (clock.now - origin) * FW_NS_PER_US, FW_ROOT);
}

/*
 * The lower quartile of the times between the first samples, since load only lengthens those. 0 if
 * they are too few to tell a stall from the rule.
 */
static double find_interval(const fw_v8_calls *calls)
{
    enum {
        FEWEST = 20,
        MOST = 10000
    };
    unsigned count = MIN(MIN(calls->samples->len, calls->times->len), MOST);
    if (count < FEWEST)
        return 0;
    g_autofree double *gaps = g_new(double, count);
    sample_clock clock = start_clock(calls);
    for (unsigned i = 0; i < count; i++) {
        double taken = clock.now;
        gaps[i] = advance(&clock) - taken;
    }
    qsort(gaps, count, sizeof *gaps, fw_compare_doubles);
    return gaps[count / 4] * FW_NS_PER_US;
}

/* A trace has a list for each thread, and those too short to tell go along with the others. */
static void note_interval(fw_metric *cpu, double interval)
{
    if (interval > 0 && isfinite(interval))
        cpu->interval = cpu->interval > 0 ? MIN(cpu->interval, interval) : interval;
}

static void add_listed(fw_reader *reader, const fw_v8_calls *calls, fw_v8_stacks *stacks,
                       const char *thread)
{
    bool has_time = calls->times->len > 0 || span_of(calls) > 0;
    columns column = add_metrics(reader->profile, has_time);
    reader->profile->default_metric = calls->times->len > 0 ? column.cpu : column.samples;
    report_missing_times(reader, calls, has_time);
    if (has_time)
        note_interval(fw_profile_metric(reader->profile, column.cpu), find_interval(calls));

    size_t missing = calls->lines->len > 0 ? add_by_line(reader, calls, stacks, column)
                                           : add_by_node(reader, calls, stacks, column);
    fw_log_repair(reader->log, missing, "a sample of a missing node is shown as '" FW_NO_STACK "'");
    if (has_time)
        fill_track(reader, calls, stacks, thread, column);
}

static void add_hits(fw_reader *reader, const fw_v8_calls *calls, fw_v8_stacks *stacks, double hits)
{
    bool has_time = hits > 0 && span_of(calls) > 0;
    columns column = add_metrics(reader->profile, has_time);
    reader->profile->default_metric = column.samples; /* what was measured, not what is guessed */
    fw_v8_stacks_add_selves(stacks, column.samples, 1);
    if (has_time) {
        fw_v8_stacks_add_selves(stacks, column.cpu, span_of(calls) * FW_NS_PER_US / hits);
        reader->profile->caveat = "Time is estimated: the file has only hit counts, so the "
                                  "recording's length is spread evenly over them.";
    }
}

/* Ticks have no time, so within a range a stack's lines have their shares of the whole run. */
static void share_by_ticks(fw_reader *reader, const fw_v8_calls *calls, fw_v8_stacks *stacks)
{
    fw_frames *frames = &reader->profile->frames;
    for (unsigned i = 0; i < calls->ticks->len && !reader->log->error; i++) {
        fw_v8_ticks ticks = g_array_index(calls->ticks, fw_v8_ticks, i);
        fw_frame_id frame = g_array_index(calls->nodes, fw_v8_node, ticks.node).frame;
        if (!(ticks.count > 0) || !*fw_frames_get(frames, frame)->file)
            continue;
        if (!reader->line_shares)
            reader->line_shares = fw_line_shares_new(reader->pool, true);
        fw_line_shares_add(reader->line_shares, fw_v8_stacks_leaf(stacks, ticks.node),
                           fw_frames_at_line(frames, frame, NULL, ticks.line), 0, ticks.count);
    }
}

void fw_v8_add_samples(fw_reader *reader, const fw_v8_calls *calls, fw_node_id base,
                       const char *thread)
{
    fw_v8_stacks *stacks = fw_v8_stacks_new(reader, calls, base);
    double hits = 0;
    for (unsigned at = 0; at < calls->nodes->len; at++)
        hits += g_array_index(calls->nodes, fw_v8_node, at).self;

    /* Hit counts are off by a few percent, but that is better than a list that breaks off. */
    bool lacks_samples = calls->is_cut && calls->times->len == 0 && hits > calls->samples->len;
    if (calls->samples->len == 0 || calls->nodes->len == 0 || lacks_samples)
        add_hits(reader, calls, stacks, hits);
    else
        add_listed(reader, calls, stacks, thread);
    share_by_ticks(reader, calls, stacks);
}
