#include "read/perf/events.h"

static bool is_modifiers(fw_slice text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!text.data[i] || !strchr("ukhIGHpPSDWebR", text.data[i]))
            return false;
    return true;
}

/* "cycles" for "cycles:uppp" and "cycles/period=50/"; "sched:sched_switch" stays as it is. */
static char *base_name(const char *event)
{
    fw_slice name = fw_slice_of(event);
    const char *terms = strchr(event, '/');
    if (terms && terms[strcspn(terms, "=,")] == '=')
        name = fw_slice_between(event, terms);

    fw_slice modifiers = fw_slice_after_last(name, ':');
    if (modifiers.size < name.size && is_modifiers(modifiers))
        name.size -= modifiers.size + 1;
    return g_strndup(name.data, name.size);
}

static int add_event(fw_profile *profile, const char *name, bool has_period)
{
    if (!has_period)
        return fw_profile_new_metric(profile, name, FW_UNIT_COUNT, "samples", FW_ROLE_SAMPLES);

    g_autofree char *label = base_name(name);
    bool is_clock = g_str_equal(label, "cpu-clock") || g_str_equal(label, "task-clock");
    int column = fw_profile_new_metric(
        profile, name, is_clock ? FW_UNIT_NANOSECONDS : FW_UNIT_COUNT, label, FW_ROLE_WEIGHT);

    g_autofree char *count =
        column == 0 ? g_strdup("samples") : g_strconcat(name, " samples", NULL);
    int samples = fw_profile_new_metric(profile, count, FW_UNIT_COUNT, "samples", FW_ROLE_SAMPLES);
    fw_profile_metric(profile, column)->companions[FW_COMPANION_SAMPLES] = samples;
    return column;
}

static int column_for(fw_reader *reader, const fw_perf_header *header)
{
    fw_profile *profile = reader->profile;
    fw_slice event = header->event;
    if (event.size == 0)
        event = fw_slice_of(header->has_period ? "events" : "samples");
    for (int column = 0; column < fw_profile_metric_count(profile); column++)
        if (fw_slice_is(event, fw_profile_metric(profile, column)->name))
            return column;

    g_autofree char *name = fw_reader_text(reader, event);
    int column = fw_profile_find_metric(profile, name); /* it may have needed repair */
    return column != FW_NO_METRIC ? column : add_event(profile, name, header->has_period);
}

/* Without times, a thread's samples follow one another at a count each. */
static void add_to_track(fw_track *track, const fw_perf_header *header, bool is_clock,
                         fw_node_id node)
{
    guint count = track->samples->len;
    if (track->unit == FW_UNIT_COUNT) {
        fw_track_sample(track, count, 1, node);
        return;
    }
    double time = 0;
    if (!fw_perf_header_nanoseconds(header, &time) && count > 0)
        time = g_array_index(track->samples, fw_sample, count - 1).time;
    fw_track_sample(track, time, is_clock ? header->period : 0, node);
}

void fw_perf_count_sample(fw_roster *roster, fw_thread thread, const fw_perf_header *header,
                          fw_node_id node)
{
    fw_reader *reader = roster->reader;
    fw_profile *profile = reader->profile;
    int column = column_for(reader, header);
    int samples = fw_profile_metric(profile, column)->companions[FW_COMPANION_SAMPLES];
    if (header->has_period != (samples != FW_NO_METRIC)) {
        fw_log_fail(reader->log, reader->lines.number,
                    "only some samples of '%s' have a period, so they cannot be added; print all "
                    "with the same `perf script -F`",
                    fw_profile_metric(profile, column)->name);
        return;
    }

    if (thread.track)
        add_to_track(thread.track, header,
                     fw_profile_metric(profile, column)->unit == FW_UNIT_NANOSECONDS, node);
    fw_roster_charge(roster, thread, node, column, header->has_period ? header->period : 1);
    if (header->has_period)
        fw_roster_charge(roster, thread, node, samples, 1);
}

void fw_perf_note_other_events(fw_reader *reader)
{
    const fw_profile *profile = reader->profile;
    g_autoptr(GString) others = g_string_new(NULL);
    for (int column = 1; column < fw_profile_metric_count(profile); column++)
        if (fw_profile_metric(profile, column - 1)->companions[FW_COMPANION_SAMPLES] != column)
            g_string_append_printf(others, "%s'%s'", others->len ? ", " : "",
                                   fw_profile_metric(profile, column)->name);

    if (others->len > 0 && !reader->options->metric)
        fw_log_note(reader->log, "using the first event, '%s'; --metric picks another: %s",
                    fw_profile_metric(profile, 0)->name, others->str);
}
