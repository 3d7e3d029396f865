#include "read/formats/v8/tally.h"

#include "read/symbols/script_frame.h"

fw_v8_tally fw_v8_tally_begin(fw_reader *reader)
{
    return (fw_v8_tally){
        .reader = reader,
        .track = fw_reader_track(reader, "", FW_UNIT_NANOSECONDS),
        .samples = fw_profile_new_metric(reader->profile, "samples", FW_UNIT_COUNT, "samples",
                                         FW_ROLE_SAMPLES),
    };
}

void fw_v8_tally_add(fw_v8_tally *tally, fw_node_id leaf, double time)
{
    fw_tree *tree = &tally->reader->profile->tree;
    if (leaf == FW_ROOT)
        leaf = fw_tree_child(tree, FW_ROOT, fw_script_unknown_frame(tally->reader));
    fw_tree_add(tree, tally->samples, leaf, 1);
    fw_reader_check_size(tally->reader);

    if (tally->count++ == 0)
        tally->first = tally->now = time;
    tally->now = MAX(tally->now, time);
    fw_track_step(tally->track, (tally->now - tally->first) * FW_NS_PER_US, leaf);
}

/* What a tick weighs is known only at the end, so the steps are taken again, with their charges. */
static void charge_ticks(const fw_v8_tally *tally, int cpu, double cpu_per_tick)
{
    gsize count = 0;
    g_autofree fw_step *ticks = tally->track ? g_array_steal(tally->track->steps, &count) : NULL;
    for (gsize i = 0; i < count; i++) {
        fw_track_step(tally->track, ticks[i].time, ticks[i].node);
        fw_track_weigh(tally->track, tally->samples, 1);
        fw_track_weigh(tally->track, cpu, cpu_per_tick);
    }
}

static int add_cpu(const fw_v8_tally *tally, double cpu_per_tick)
{
    fw_profile *profile = tally->reader->profile;
    fw_tree *tree = &profile->tree;
    int cpu = fw_profile_new_metric(profile, "cpu", FW_UNIT_NANOSECONDS, "", FW_ROLE_WEIGHT);
    fw_profile_metric(profile, cpu)->companions[FW_COMPANION_SAMPLES] = tally->samples;
    for (fw_node_id node = 0; node < tree->count; node++)
        fw_tree_add(tree, cpu, node, tree->self[tally->samples][node] * cpu_per_tick);
    return cpu;
}

void fw_v8_tally_end(fw_v8_tally *tally, double interval)
{
    int cpu = interval > 0 ? add_cpu(tally, interval * FW_NS_PER_US) : FW_NO_METRIC;
    charge_ticks(tally, cpu, interval * FW_NS_PER_US);

    /* No tick follows the last to end it, so it lasts as long as is usual. */
    double span = tally->now - tally->first;
    double mean = tally->count > 1 ? span / (double)(tally->count - 1) : 0;
    fw_track_step(tally->track, (span + (interval > 0 ? interval : mean)) * FW_NS_PER_US, FW_ROOT);
}
