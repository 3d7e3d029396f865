#include "model/timeline.h"

#include "base/quantity.h"
#include "model/sample_weights.h"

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

/* The median time from a sample to the next of its thread; 1 if no thread has two. */
static double usual_interval(const GPtrArray *tracks)
{
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(double));
    for (unsigned i = 0; i < tracks->len; i++) {
        const GArray *samples = track_at(tracks, i)->samples;
        g_autoptr(GArray) times = g_array_sized_new(FALSE, FALSE, sizeof(double), samples->len);
        for (unsigned at = 0; at < samples->len; at++)
            g_array_append_val(times, g_array_index(samples, fw_sample, at).time);
        g_array_sort(times, fw_compare_doubles);
        for (unsigned at = 1; at < times->len; at++) {
            double gap = g_array_index(times, double, at) - g_array_index(times, double, at - 1);
            if (gap > 0)
                g_array_append_val(gaps, gap);
        }
    }
    g_array_sort(gaps, fw_compare_doubles);
    return gaps->len > 0 ? g_array_index(gaps, double, (gaps->len - 1) / 2) : 1;
}

/* A track without sample weights says nothing of time, and one with another unit is on another
 * clock. */
static void keep_one_clock(GPtrArray *tracks, int column)
{
    const fw_track *leader = NULL;
    for (unsigned i = tracks->len; i-- > 0;) {
        if (track_at(tracks, i)->weights->len == 0)
            g_ptr_array_remove_index(tracks, i);
        else if (!leader || fw_track_has_weight(track_at(tracks, i), column))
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
static void keep_weighted(fw_track *track, int column)
{
    fw_sample *samples = (fw_sample *)track->samples->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < track->weights->len; i++) {
        fw_sample_weight entry = g_array_index(track->weights, fw_sample_weight, i);
        if (entry.column == column && entry.at >= kept && entry.at < track->samples->len)
            samples[kept++] = samples[entry.at];
    }
    g_array_set_size(track->samples, kept);
    G_STATIC_ASSERT(offsetof(fw_sample, time) == 0);
    g_array_sort(track->samples, fw_compare_doubles);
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

void fw_timeline_make_steps(GPtrArray *tracks, int column)
{
    for (unsigned i = tracks->len; i-- > 0;) {
        if (fw_track_has_weight(track_at(tracks, i), column))
            keep_weighted(track_at(tracks, i), column);
        else
            g_ptr_array_remove_index(tracks, i);
    }

    double interval = usual_interval(tracks);
    for (unsigned i = 0; i < tracks->len; i++) {
        fw_track *track = track_at(tracks, i);
        step_through_samples(track, interval);
        g_free(g_array_steal(track->samples, NULL));
        g_free(g_array_steal(track->weights, NULL));
    }
}

bool fw_timeline_align(fw_profile *profile, int column)
{
    keep_one_clock(profile->tracks, column);
    if (!start_at_zero(profile->tracks))
        g_ptr_array_set_size(profile->tracks, 0);
    return profile->tracks->len > 0 && fw_sample_weights_cover(profile, column);
}

double fw_timeline_length(const GPtrArray *tracks)
{
    return extent_of(tracks, usual_interval(tracks)).to;
}
