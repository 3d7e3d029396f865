#include "read/formats/perf/events.h"

#include "read/formats/perf/event_name.h"

/* perf gives the waits that it has summed, and so cannot place, times from this one on. */
static const double SUMMED_WAIT_TIME = 18446744069e9;

typedef struct event {
    int all_cores;     /* the column of the sum that this is a part of, or FW_NO_METRIC */
    int samples;       /* the column that counts its samples; FW_NO_METRIC if its own does */
    bool is_companion; /* the column is no event, but another's `samples` */
    bool is_off_cpu;
    double period; /* of its last sample */
} event;

fw_perf_events fw_perf_events_new(fw_thread_table *thread_table)
{
    return (fw_perf_events){thread_table, fw_pool_array(thread_table->reader->pool, sizeof(event)),
                            0};
}

static event *event_at(const fw_perf_events *events, int column)
{
    return &g_array_index(events->by_column, event, column);
}

static int add_column(fw_perf_events *events, const char *name, fw_unit unit, const char *label,
                      fw_role role)
{
    event fresh = {.all_cores = FW_NO_METRIC, .samples = FW_NO_METRIC};
    g_array_append_val(events->by_column, fresh);
    return fw_profile_new_metric(events->thread_table->reader->profile, name, unit, label, role);
}

static int add_metrics(fw_perf_events *events, const char *name, bool has_period)
{
    if (!has_period)
        return add_column(events, name, FW_UNIT_COUNT, "samples", FW_ROLE_SAMPLES);

    fw_perf_event_name parts = fw_perf_event_name_parse(fw_slice_of(name));
    g_autofree char *label = g_strndup(parts.base.data, parts.base.size);
    fw_unit unit = fw_perf_event_is_time(&parts) ? FW_UNIT_NANOSECONDS : FW_UNIT_COUNT;
    int column = add_column(events, name, unit, label, FW_ROLE_WEIGHT);

    g_autofree char *count =
        column == 0 ? g_strdup("samples") : g_strconcat(name, " samples", NULL);
    int samples = add_column(events, count, FW_UNIT_COUNT, "samples", FW_ROLE_SAMPLES);
    fw_profile_metric(events->thread_table->reader->profile, column)
        ->companions[FW_COMPANION_SAMPLES] = samples;
    event_at(events, samples)->is_companion = true;
    event_at(events, column)->samples = samples;
    event_at(events, column)->is_off_cpu = fw_perf_event_is_off_cpu(&parts);
    return column;
}

static bool has_part_on(const fw_perf_events *events, int sum, fw_slice pmu)
{
    const fw_profile *profile = events->thread_table->reader->profile;
    for (int column = 0; column < fw_profile_metric_count(profile); column++) {
        fw_slice name = fw_slice_of(fw_profile_metric(profile, column)->name);
        if (event_at(events, column)->all_cores == sum &&
            fw_slice_equal(fw_perf_event_name_parse(name).pmu, pmu))
            return true;
    }
    return false;
}

/* There is a sum even if one kind of core did all the work, so that any two runs compare. */
static int sum_for(fw_perf_events *events, const char *name, bool has_period)
{
    fw_profile *profile = events->thread_table->reader->profile;
    fw_perf_event_name parts = fw_perf_event_name_parse(fw_slice_of(name));
    g_autofree char *whole = fw_perf_event_on_all_cores(&parts);
    if (!whole)
        return FW_NO_METRIC;

    int sum = fw_profile_find_metric(profile, whole);
    if (sum != FW_NO_METRIC) /* an event that was recorded twice must not count twice */
        return has_part_on(events, sum, parts.pmu) ? FW_NO_METRIC : sum;
    sum = add_metrics(events, whole, has_period);
    g_autofree char *base = g_strndup(parts.base.data, parts.base.size);
    if (!g_str_equal(base, whole))
        fw_profile_metric(profile, sum)->alias = fw_profile_keep(profile, base);
    return sum;
}

static int column_for(fw_perf_events *events, const fw_perf_header *header)
{
    fw_reader *reader = events->thread_table->reader;
    fw_profile *profile = reader->profile;
    for (int column = 0; column < fw_profile_metric_count(profile); column++)
        if (header->event.size == 0 ||
            fw_slice_is(header->event, fw_profile_metric(profile, column)->name))
            return column;
    if (header->event.size == 0)
        return add_metrics(events, header->has_period ? "events" : "samples", header->has_period);

    g_autofree char *name = fw_reader_text(reader, header->event);
    int column = fw_profile_find_metric(profile, name); /* it may have needed repair */
    if (column == FW_NO_METRIC) {
        int sum = sum_for(events, name, header->has_period);
        column = add_metrics(events, name, header->has_period);
        event_at(events, column)->all_cores = sum;
    }
    return column;
}

/* Without times, a thread's samples are one count apart. False if the sample has no place. */
static bool add_to_track(fw_track *track, const fw_perf_header *header, const event *sampled,
                         bool is_time, fw_node_id node)
{
    guint count = track->samples->len;
    if (track->unit == FW_UNIT_COUNT) {
        fw_track_sample(track, count, 1, node);
        return true;
    }
    double time = 0;
    if (!fw_perf_header_nanoseconds(header, &time) && count > 0)
        time = g_array_index(track->samples, fw_sample, count - 1).time;
    if (time >= SUMMED_WAIT_TIME)
        return false;
    if (sampled->is_off_cpu) /* a wait is sampled as it ends */
        time -= sampled->period;
    fw_track_sample(track, time, is_time ? sampled->period : 0, node);
    return true;
}

static void charge(const fw_perf_events *events, fw_thread thread, fw_node_id node, int column,
                   double period)
{
    int samples = event_at(events, column)->samples;
    if (samples != FW_NO_METRIC)
        fw_thread_table_charge(events->thread_table, thread, node, column, period);
    fw_thread_table_charge(events->thread_table, thread, node,
                           samples != FW_NO_METRIC ? samples : column, 1);
}

void fw_perf_count_sample(fw_perf_events *events, fw_thread thread, const fw_perf_header *header,
                          fw_node_id node)
{
    int column = column_for(events, header);
    event *sampled = event_at(events, column);
    events->repaired += header->has_period != (sampled->samples != FW_NO_METRIC);
    if (header->has_period)
        sampled->period = header->period;

    fw_unit unit = fw_profile_metric(events->thread_table->reader->profile, column)->unit;
    if (thread.track &&
        !add_to_track(thread.track, header, sampled, unit == FW_UNIT_NANOSECONDS, node))
        thread.track = NULL;
    charge(events, thread, node, column, sampled->period);
    if (sampled->all_cores != FW_NO_METRIC)
        charge(events, thread, node, sampled->all_cores, sampled->period);
}

void fw_perf_events_report(const fw_perf_events *events)
{
    fw_reader *reader = events->thread_table->reader;
    const fw_profile *profile = reader->profile;
    if (events->repaired > 0)
        fw_log_warn(reader->log, 0,
                    "only some samples have a period, so those that differ from their event's "
                    "first weigh as much as the one before: %zu; print all with the same `perf "
                    "script -F`",
                    events->repaired);

    g_autoptr(GString) others = g_string_new(NULL);
    for (int column = 1; column < fw_profile_metric_count(profile); column++) {
        const event *other = event_at(events, column);
        if (!other->is_companion && other->all_cores == FW_NO_METRIC)
            g_string_append_printf(others, "%s'%s'", others->len ? ", " : "",
                                   fw_profile_metric(profile, column)->name);
    }
    if (others->len > 0 && !reader->settings->merge.metric)
        fw_log_note(reader->log, "using the first event, '%s'; --metric picks another: %s",
                    fw_profile_metric(profile, 0)->name, others->str);
}
