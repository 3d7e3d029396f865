#include "read/timeline.h"

/* Timers are not punctual, so the next sample may be this many intervals off without a pause. */
static const double LATEST_SAMPLE = 1.5;

/* Returns whether anything is left. */
static bool keep_charged(fw_track *track, int column)
{
    fw_sample *samples = (fw_sample *)track->samples->data;
    bool is_charged = track->charges->len == 0 && track->steps->len > 0;
    unsigned kept = 0;
    for (unsigned i = 0; i < track->charges->len; i++) {
        fw_charge charge = g_array_index(track->charges, fw_charge, i);
        is_charged |= charge.column == column;
        if (charge.column == column && charge.at >= kept && charge.at < track->samples->len)
            samples[kept++] = samples[charge.at];
    }
    g_array_set_size(track->samples, kept);
    return is_charged;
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
        const GArray *samples = ((const fw_track *)g_ptr_array_index(tracks, i))->samples;
        for (unsigned at = 1; at < samples->len; at++) {
            double gap = g_array_index(samples, fw_sample, at).time -
                         g_array_index(samples, fw_sample, at - 1).time;
            if (gap > 0)
                g_array_append_val(gaps, gap);
        }
    }
    g_array_sort(gaps, compare_times);
    return gaps->len > 0 ? g_array_index(gaps, double, (gaps->len - 1) / 2) : 1;
}

static void step_through_samples(fw_track *track, double interval)
{
    const fw_sample *samples = (const fw_sample *)track->samples->data;
    for (unsigned i = 0; i < track->samples->len; i++) {
        fw_sample sample = samples[i];
        double duration = sample.duration > 0 ? sample.duration : interval;
        double slack = (LATEST_SAMPLE - 1) * MIN(duration, interval);
        fw_track_step(track, sample.time, sample.node);
        if (i + 1 == track->samples->len || samples[i + 1].time > sample.time + duration + slack)
            fw_track_step(track, sample.time + duration, FW_ROOT);
    }
}

void fw_timeline_settle(fw_reader *reader, int column)
{
    G_STATIC_ASSERT(offsetof(fw_sample, time) == 0);
    GPtrArray *tracks = reader->profile->tracks;
    for (unsigned i = tracks->len; i-- > 0;) {
        fw_track *track = g_ptr_array_index(tracks, i);
        if (keep_charged(track, column))
            g_array_sort(track->samples, compare_times);
        else
            g_ptr_array_remove_index(tracks, i);
    }

    double interval = usual_interval(tracks);
    for (unsigned i = 0; i < tracks->len; i++) {
        fw_track *track = g_ptr_array_index(tracks, i);
        step_through_samples(track, interval);
        g_free(g_array_steal(track->samples, NULL));
        g_free(g_array_steal(track->charges, NULL));
    }
}
