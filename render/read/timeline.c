#include "read/timeline.h"

#include "read/range.h"

#include <math.h>

/* Timers are not punctual, so the next sample may be this many intervals off without a pause. */
static const double LATEST_SAMPLE = 1.5;

static fw_track *track_at(const GPtrArray *tracks, unsigned i)
{
    return g_ptr_array_index(tracks, i);
}

static double duration_of(fw_sample sample, double interval)
{
    return sample.duration > 0 ? sample.duration : interval;
}

static int compare_times(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median time from a sample to the next of its thread; 1 if no thread has two. */
static double usual_interval(const GPtrArray *tracks)
{
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(double));
    for (unsigned i = 0; i < tracks->len; i++) {
        const GArray *samples = track_at(tracks, i)->samples;
        g_autoptr(GArray) times = g_array_sized_new(FALSE, FALSE, sizeof(double), samples->len);
        for (unsigned at = 0; at < samples->len; at++)
            g_array_append_val(times, g_array_index(samples, fw_sample, at).time);
        g_array_sort(times, compare_times);
        for (unsigned at = 1; at < times->len; at++) {
            double gap = g_array_index(times, double, at) - g_array_index(times, double, at - 1);
            if (gap > 0)
                g_array_append_val(gaps, gap);
        }
    }
    g_array_sort(gaps, compare_times);
    return gaps->len > 0 ? g_array_index(gaps, double, (gaps->len - 1) / 2) : 1;
}

/* A track without charges says nothing of time, and one with another unit is on another clock. */
static void keep_one_clock(GPtrArray *tracks, int column)
{
    const fw_track *leader = NULL;
    for (unsigned i = tracks->len; i-- > 0;) {
        if (track_at(tracks, i)->charges->len == 0)
            g_ptr_array_remove_index(tracks, i);
        else if (!leader || fw_track_is_charged(track_at(tracks, i), column))
            leader = track_at(tracks, i);
    }
    for (unsigned i = tracks->len; leader && i-- > 0;)
        if (track_at(tracks, i)->unit != leader->unit)
            g_ptr_array_remove_index(tracks, i);
}

/* From the earliest time to the end of the last step or sample, in any metric. */
static fw_range extent_of(const GPtrArray *tracks, double interval)
{
    fw_range extent = {INFINITY, -INFINITY};
    for (unsigned i = 0; i < tracks->len; i++) {
        const fw_track *track = track_at(tracks, i);
        if (track->steps->len > 0) {
            extent.from = MIN(extent.from, g_array_index(track->steps, fw_step, 0).time);
            extent.to =
                MAX(extent.to, g_array_index(track->steps, fw_step, fw_track_last(track)).time);
        }
        for (unsigned at = 0; at < track->samples->len; at++) {
            fw_sample sample = g_array_index(track->samples, fw_sample, at);
            extent.from = MIN(extent.from, sample.time);
            extent.to = MAX(extent.to, sample.time + duration_of(sample, interval));
        }
    }
    return extent;
}

/* Returns false if there are no times, or they are too large to count with. */
static bool start_at_zero(const GPtrArray *tracks)
{
    fw_range extent = extent_of(tracks, 0);
    for (unsigned i = 0; i < tracks->len; i++) {
        const fw_track *track = track_at(tracks, i);
        for (unsigned at = 0; at < track->steps->len; at++)
            g_array_index(track->steps, fw_step, at).time -= extent.from;
        for (unsigned at = 0; at < track->samples->len; at++)
            g_array_index(track->samples, fw_sample, at).time -= extent.from;
    }
    return isfinite(extent.to - extent.from);
}

/* Leaves the samples that have weight in `column`, in order of time. */
static void keep_charged(fw_track *track, int column)
{
    fw_sample *samples = (fw_sample *)track->samples->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < track->charges->len; i++) {
        fw_charge charge = g_array_index(track->charges, fw_charge, i);
        if (charge.column == column && charge.at >= kept && charge.at < track->samples->len)
            samples[kept++] = samples[charge.at];
    }
    g_array_set_size(track->samples, kept);
    G_STATIC_ASSERT(offsetof(fw_sample, time) == 0);
    g_array_sort(track->samples, compare_times);
}

static void step_through_samples(fw_track *track, double interval)
{
    const fw_sample *samples = (const fw_sample *)track->samples->data;
    for (unsigned i = 0; i < track->samples->len; i++) {
        fw_sample sample = samples[i];
        double duration = duration_of(sample, interval);
        double slack = (LATEST_SAMPLE - 1) * MIN(duration, interval);
        fw_track_step(track, sample.time, sample.node);
        if (i + 1 == track->samples->len || samples[i + 1].time > sample.time + duration + slack)
            fw_track_step(track, sample.time + duration, FW_ROOT);
    }
}

static void make_steps(GPtrArray *tracks, int column)
{
    for (unsigned i = tracks->len; i-- > 0;) {
        if (fw_track_is_charged(track_at(tracks, i), column))
            keep_charged(track_at(tracks, i), column);
        else
            g_ptr_array_remove_index(tracks, i);
    }

    double interval = usual_interval(tracks);
    for (unsigned i = 0; i < tracks->len; i++) {
        fw_track *track = track_at(tracks, i);
        step_through_samples(track, interval);
        g_free(g_array_steal(track->samples, NULL));
        g_free(g_array_steal(track->charges, NULL));
    }
}

/* `is_timed` says for each column whether its charges cover it. */
static void drop_untimed_metrics(fw_reader *reader, const bool *is_timed)
{
    for (int column = fw_profile_metric_count(reader->profile); column-- > 0;) {
        if (is_timed[column])
            continue;
        fw_log_note(reader->log, "the metric '%s' has no time on this clock, and is left out",
                    fw_profile_metric(reader->profile, column)->name);
        fw_profile_drop_metric(reader->profile, column);
    }
}

static void settle_range(fw_reader *reader, int column)
{
    fw_profile *profile = reader->profile;
    GPtrArray *tracks = profile->tracks;
    double length = extent_of(tracks, usual_interval(tracks)).to;
    profile->recording = (fw_recording){true, track_at(tracks, 0)->unit, length};
    fw_range range;
    if (!fw_range_resolve(reader, &range))
        return;

    g_autofree bool *is_timed = g_new0(bool, fw_profile_metric_count(profile));
    for (int other = 0; other < fw_profile_metric_count(profile); other++)
        is_timed[other] = other == column || fw_charges_cover(profile, other);
    fw_range_cut_weights(profile, range);

    /* A sample from before the range may run into it: a chart shows that, but no table should. */
    if (reader->settings->time == FW_TIME_UNUSED)
        g_ptr_array_set_size(tracks, 0);
    make_steps(tracks, column);
    fw_range_clip_tracks(profile, range);
    drop_untimed_metrics(reader, is_timed);
    fw_range_prune(profile);
}

/* An input that has none lacks nothing that a range would need. */
static bool has_weight(const fw_profile *profile)
{
    for (int column = 0; column < fw_profile_metric_count(profile); column++)
        for (fw_node_id node = 1; node < profile->tree.count; node++)
            if (profile->tree.self[column][node] != 0)
                return true;
    return false;
}

void fw_timeline_settle(fw_reader *reader, int column)
{
    fw_profile *profile = reader->profile;
    keep_one_clock(profile->tracks, column);
    if (!start_at_zero(profile->tracks))
        g_ptr_array_set_size(profile->tracks, 0);

    bool wants_range = fw_time_is_limited(reader->settings->range);
    if (profile->tracks->len == 0 || !fw_charges_cover(profile, column)) {
        if (wants_range && has_weight(profile))
            fw_range_refuse(reader, column);
        g_ptr_array_set_size(profile->tracks, 0);
    } else if (wants_range) {
        settle_range(reader, column);
    } else {
        make_steps(profile->tracks, column);
    }
}
