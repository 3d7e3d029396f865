#include "read/formats/v8/counter.h"

#include "read/symbols/script_frame.h"

fw_v8_counter fw_v8_counter_begin(fw_reader *reader)
{
    reader->has_scripts = true;
    return (fw_v8_counter){
        .reader = reader,
        .track = fw_reader_track(reader, "", FW_UNIT_NANOSECONDS),
        .samples = fw_profile_new_metric(reader->profile, "samples", FW_UNIT_COUNT, "samples",
                                         FW_ROLE_SAMPLES),
    };
}

void fw_v8_counter_add(fw_v8_counter *counter, fw_node_id leaf, double time)
{
    fw_tree *tree = &counter->reader->profile->tree;
    if (leaf == FW_ROOT)
        leaf = fw_tree_child(tree, FW_ROOT, fw_script_unknown_frame(counter->reader));
    fw_tree_add(tree, counter->samples, leaf, 1);
    fw_reader_check_size(counter->reader);

    if (counter->count++ == 0)
        counter->first = counter->now = time;
    counter->now = MAX(counter->now, time);
    fw_track_step(counter->track, (counter->now - counter->first) * FW_NS_PER_US, leaf);
}

/* What a tick weighs is known only at the end, so the steps are taken again, with their charges. */
static void charge_ticks(const fw_v8_counter *counter, int cpu, double cpu_per_tick)
{
    gsize count = 0;
    g_autofree fw_step *ticks =
        counter->track ? g_array_steal(counter->track->steps, &count) : NULL;
    for (gsize i = 0; i < count; i++) {
        fw_track_step(counter->track, ticks[i].time, ticks[i].node);
        fw_track_weigh(counter->track, counter->samples, 1);
        fw_track_weigh(counter->track, cpu, cpu_per_tick);
    }
}

static int add_cpu(const fw_v8_counter *counter, double cpu_per_tick)
{
    fw_profile *profile = counter->reader->profile;
    fw_tree *tree = &profile->tree;
    int cpu = fw_profile_new_metric(profile, "cpu", FW_UNIT_NANOSECONDS, "", FW_ROLE_WEIGHT);
    fw_profile_metric(profile, cpu)->companions[FW_COMPANION_SAMPLES] = counter->samples;
    for (fw_node_id node = 0; node < tree->count; node++)
        fw_tree_add(tree, cpu, node, tree->self[counter->samples][node] * cpu_per_tick);
    return cpu;
}

void fw_v8_counter_end(fw_v8_counter *counter, double interval)
{
    int cpu = interval > 0 ? add_cpu(counter, interval * FW_NS_PER_US) : FW_NO_METRIC;
    charge_ticks(counter, cpu, interval * FW_NS_PER_US);

    /* No tick follows the last to end it, so it lasts as long as is usual. */
    double span = counter->now - counter->first;
    double mean = counter->count > 1 ? span / (double)(counter->count - 1) : 0;
    fw_track_step(counter->track, (span + (interval > 0 ? interval : mean)) * FW_NS_PER_US,
                  FW_ROOT);
}
