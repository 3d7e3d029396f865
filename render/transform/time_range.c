#include "transform/time_range.h"

#include "base/error.h"
#include "model/calls.h"
#include "model/rebuild.h"
#include "model/sample_weights.h"
#include "model/timeline.h"

#include <math.h>

static bool check_instant(fw_recording recording, const char *option, fw_instant instant,
                          fw_error **error)
{
    fw_figure length = fw_format_value(recording.length, recording.unit);
    bool has_clock = recording.unit == FW_UNIT_NANOSECONDS;
    if (has_clock && instant.type == FW_INSTANT_NUMBER && instant.amount != 0)
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s needs a unit, since this recording has a clock and is %s long; give "
                       "a time such as 1.5s or 250ms, or a share such as 25%%",
                       option, length.text);
    if (!has_clock && instant.type == FW_INSTANT_TIME && instant.amount != 0)
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s cannot be a time, since this recording has order but no clock; give "
                       "a number from 0 to %s, or a share such as 25%%",
                       option, fw_format_count(recording.length).text);
    return true;
}

static double time_of(fw_instant instant, fw_recording recording)
{
    double time = instant.amount;
    if (instant.type == FW_INSTANT_PERCENT) {
        if (instant.amount == 100)
            return INFINITY;
        time = recording.length * instant.amount / 100;
        time = recording.unit == FW_UNIT_COUNT ? time : round(time);
    }
    return time > 0 && time >= recording.length ? INFINITY : time;
}

/* A limit at or past the end is infinite, so that the last instant belongs to the last range. */
static bool resolve(fw_recording recording, fw_time_limits limits, fw_range *range,
                    fw_error **error)
{
    fw_instant from = limits.from;
    fw_instant to = limits.to;
    if (!check_instant(recording, "--from", from, error) ||
        !check_instant(recording, "--to", to, error))
        return false;
    if (from.type == to.type && from.amount > to.amount)
        return fw_fail(error, FW_ERROR_USAGE,
                       "--from is later than --to; swap them (the recording is %s long)",
                       fw_format_value(recording.length, recording.unit).text);

    /* A time and a share may be in order for one input and not for another, which is then empty. */
    range->from = from.type == FW_INSTANT_NONE ? 0 : time_of(from, recording);
    range->to = to.type == FW_INSTANT_NONE ? INFINITY : MAX(time_of(to, recording), range->from);
    return true;
}

static bool refuse(const fw_profile *profile, int column, fw_time_limits limits, fw_error **error)
{
    const char *option = limits.from.type != FW_INSTANT_NONE ? "--from" : "--to";
    if (profile->tracks->len == 0)
        return fw_fail(
            error, FW_ERROR_INPUT,
            "%s needs the order of calls, but this %s profile has no time or order, only "
            "totals; leave the option out to see those",
            option, profile->format);
    return fw_fail(error, FW_ERROR_INPUT,
                   "%s needs the order of calls, but not all of '%s' has a time on one clock; "
                   "leave the option out, or give another --metric",
                   option, fw_profile_metric(profile, column)->name);
}

/* The position of the first step after the one that is in force as the range opens. */
static unsigned find_start(const fw_tree *tree, const GArray *steps, double from)
{
    const fw_step *all = (const fw_step *)steps->data;
    unsigned at = 0;
    while (at < steps->len && all[at].time < from)
        at++;
    /* Calls that return at that very moment are over. */
    while (at > 0 && at < steps->len && all[at].time == from &&
           all[at].node == tree->nodes[all[at - 1].node].parent)
        at++;
    return at;
}

/* Whether the step before `at` goes on past `from`. */
static bool lasts_past(const GArray *steps, unsigned at, double from)
{
    return at == steps->len || g_array_index(steps, fw_step, at).time > from;
}

static void clip_track(const fw_profile *profile, fw_track *track, fw_range range)
{
    g_autoptr(GArray) steps = track->steps;
    const fw_step *all = (const fw_step *)steps->data;
    double end = MIN(range.to, profile->recording.length);
    track->steps = g_array_new(FALSE, FALSE, sizeof(fw_step));
    if (range.from >= range.to)
        return;

    unsigned at = find_start(&profile->tree, steps, range.from);
    if (lasts_past(steps, at, range.from))
        fw_track_step(track, range.from, at > 0 ? all[at - 1].node : FW_ROOT);
    for (; at < steps->len && all[at].time < range.to; at++)
        fw_track_step(track, MIN(all[at].time, end), all[at].node);
    fw_track_stay(track, end, FW_ROOT);
}

void fw_prune(fw_profile *profile)
{
    const fw_tree *tree = &profile->tree;
    g_autofree bool *needed = fw_stacks_in_use(profile);
    for (fw_node_id id = tree->count - 1; id > FW_ROOT; id--)
        needed[tree->nodes[id].parent] |= needed[id];

    g_auto(fw_rebuild) rebuild = fw_rebuild_start(profile);
    for (fw_node_id id = 1; id < tree->count; id++) {
        fw_node node = tree->nodes[id];
        if (needed[id])
            fw_rebuild_move(&rebuild, id,
                            fw_rebuild_child(&rebuild, rebuild.nodes[node.parent], node.frame));
    }
    g_autoptr(fw_profile) pruned = fw_rebuild_finish(&rebuild);
    fw_profile whole = *profile;
    *profile = *pruned;
    *pruned = whole;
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

bool fw_select_time(fw_profile *profile, int column, fw_time_limits limits, fw_time_kept kept,
                    GPtrArray *dropped, fw_error **error)
{
    GPtrArray *tracks = profile->tracks;
    if (!fw_timeline_align(profile, column)) {
        bool ok = !has_weight(profile) || refuse(profile, column, limits, error);
        g_ptr_array_set_size(tracks, 0);
        return ok;
    }
    const fw_track *first = g_ptr_array_index(tracks, 0);
    profile->recording = (fw_recording){true, first->unit, fw_timeline_length(tracks)};
    fw_range range = {0};
    if (!resolve(profile->recording, limits, &range, error))
        return false;

    g_autofree bool *is_timed = g_new0(bool, fw_profile_metric_count(profile));
    for (int other = 0; other < fw_profile_metric_count(profile); other++) {
        is_timed[other] = other == column || fw_sample_weights_cover(profile, other);
        fw_profile_metric(profile, other)->unread[FW_UNREAD_TIME] =
            fw_sample_weights_cut(profile, other, range);
    }

    if (kept == FW_KEEP_CHARGES)
        fw_sample_weights_keep(profile, range, profile->recording.length);

    /* A sample from before the range may run into it: a chart shows that, but no table should. */
    if (kept == FW_KEEP_NO_TIME)
        g_ptr_array_set_size(tracks, 0);
    fw_timeline_make_steps(tracks, column);
    for (unsigned i = 0; i < tracks->len; i++)
        clip_track(profile, g_ptr_array_index(tracks, i), range);
    for (int other = fw_profile_metric_count(profile); other-- > 0;) {
        if (is_timed[other])
            continue;
        g_ptr_array_add(dropped, g_strdup(fw_profile_metric(profile, other)->name));
        fw_profile_drop_metric(profile, other);
    }
    return true;
}
