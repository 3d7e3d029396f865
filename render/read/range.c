#include "read/range.h"

#include "base/error.h"
#include "model/calls.h"

#include <math.h>

static bool check_instant(fw_reader *reader, const char *option, fw_instant instant)
{
    fw_recording recording = reader->profile->recording;
    fw_figure length = fw_format_value(recording.length, recording.unit);
    bool has_clock = recording.unit == FW_UNIT_NANOSECONDS;
    if (has_clock && instant.type == FW_INSTANT_NUMBER && instant.amount != 0)
        return fw_log_fail(reader->log, 0,
                           "%s needs a unit, since this recording has a clock and is %s long; give "
                           "a time such as 1.5s or 250ms, or a share such as 25%%",
                           option, length.text);
    if (!has_clock && instant.type == FW_INSTANT_TIME && instant.amount != 0)
        return fw_log_fail(reader->log, 0,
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

bool fw_range_resolve(fw_reader *reader, fw_range *range)
{
    fw_recording recording = reader->profile->recording;
    fw_instant from = reader->settings->range.from;
    fw_instant to = reader->settings->range.to;
    if (!check_instant(reader, "--from", from) || !check_instant(reader, "--to", to))
        return false;
    if (from.type == to.type && from.amount > to.amount)
        return fw_fail(&reader->log->error, FW_ERROR_USAGE,
                       "--from is later than --to; swap them (the recording is %s long)",
                       fw_format_value(recording.length, recording.unit).text);

    /* A time and a share may be in order for one input and not for another, which is then empty. */
    range->from = from.type == FW_INSTANT_NONE ? 0 : time_of(from, recording);
    range->to = to.type == FW_INSTANT_NONE ? INFINITY : MAX(time_of(to, recording), range->from);
    return true;
}

void fw_range_refuse(fw_reader *reader, int column)
{
    const fw_profile *profile = reader->profile;
    const char *option = reader->settings->range.from.type != FW_INSTANT_NONE ? "--from" : "--to";
    if (profile->tracks->len == 0)
        fw_log_fail(reader->log, 0,
                    "%s needs the order of calls, but this %s profile has no time or order, only "
                    "totals; leave the option out to see those",
                    option, profile->format);
    else
        fw_log_fail(reader->log, 0,
                    "%s needs the order of calls, but not all of '%s' has a time on one clock; "
                    "leave the option out, or give another --metric",
                    option, fw_profile_metric(profile, column)->name);
}

void fw_range_cut_weights(fw_profile *profile, fw_range range)
{
    for (int column = 0; column < fw_profile_metric_count(profile); column++)
        fw_profile_metric(profile, column)->unread[FW_UNREAD_TIME] =
            fw_charges_cut(profile, column, range);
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

void fw_range_clip_tracks(fw_profile *profile, fw_range range)
{
    for (unsigned i = 0; i < profile->tracks->len; i++)
        clip_track(profile, g_ptr_array_index(profile->tracks, i), range);
}

void fw_range_prune(fw_profile *profile)
{
    const fw_tree *tree = &profile->tree;
    g_autofree bool *needed = fw_stacks_in_use(profile);
    for (fw_node_id id = tree->count - 1; id > FW_ROOT; id--)
        needed[tree->nodes[id].parent] |= needed[id];

    g_autoptr(fw_profile) pruned = fw_profile_new_like(profile);
    g_autofree fw_frame_id *frames = g_new0(fw_frame_id, fw_frames_count(&profile->frames));
    g_autofree fw_node_id *nodes = g_new0(fw_node_id, tree->count);
    for (fw_node_id id = 1; id < tree->count; id++) {
        fw_node node = tree->nodes[id];
        if (!needed[id])
            continue;
        if (frames[node.frame] == FW_ROOT_FRAME)
            frames[node.frame] =
                fw_frames_add(&pruned->frames, *fw_profile_frame(profile, node.frame));
        nodes[id] = fw_tree_child(&pruned->tree, nodes[node.parent], frames[node.frame]);
        for (int column = 0; column < tree->columns; column++)
            fw_tree_add(&pruned->tree, column, nodes[id], tree->self[column][id]);
    }
    fw_tracks_carry(pruned->tracks, profile->tracks, nodes, NULL);

    fw_profile whole = *profile;
    *profile = *pruned;
    *pruned = whole;
}
