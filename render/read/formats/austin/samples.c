#include "read/formats/austin/samples.h"

fw_austin fw_austin_new(fw_reader *reader)
{
    reader->thread_roots = FW_ROOTS_IF_SEVERAL;
    return (fw_austin){reader, fw_thread_table_new(reader, FW_UNIT_NANOSECONDS),
                       .first_process = NAN};
}

void fw_austin_set(fw_austin *austin, fw_slice key, fw_slice value)
{
    if (!fw_slice_is(key, "mode"))
        return;
    austin->is_cpu = fw_slice_is(value, "cpu");
    austin->is_memory = fw_slice_is(value, "memory");
    if (austin->threads.threads->len == 0)
        austin->threads.clock = austin->is_memory ? FW_UNIT_COUNT : FW_UNIT_NANOSECONDS;
}

/* Ids change with each run, so a thread without a name is given one that does not. */
void fw_austin_start(fw_austin *austin, double process, fw_slice thread, fw_slice name)
{
    double number = 0;
    bool is_main = fw_slice_to_number(thread, &number) && number == process;
    austin->first_process = isnan(austin->first_process) ? process : austin->first_process;
    g_autofree char *in_child =
        is_main || process == austin->first_process
            ? NULL
            : g_strdup_printf("%.0f:%.*s", process, (int)thread.size, thread.data);
    name = name.size > 0 ? name : fw_slice_of(is_main ? "MainThread" : "Thread");
    austin->thread =
        fw_thread_table_find(&austin->threads, name, in_child ? fw_slice_of(in_child) : thread);
    austin->node = austin->thread.node;
    austin->depth = 0;
}

fw_frame_id fw_austin_frame(const fw_austin *austin, fw_slice file, fw_slice function, int line)
{
    fw_frame_words words = {function, file, .sampled_line = line, .kind = FW_KIND_PYTHON};
    if (fw_slice_starts(file, "native@") || fw_slice_ends(file, ".so") ||
        fw_slice_find(file, ".so."))
        words =
            (fw_frame_words){function, .kind = FW_KIND_NATIVE,
                             .module = fw_slice_starts(file, "native@") ? fw_slice_of("")
                                                                        : fw_slice_file_name(file)};
    else if (!fw_slice_ends(file, ".py") && !fw_slice_starts(file, "<"))
        words.kind = FW_KIND_UNKNOWN;
    return fw_reader_frame(austin->reader, words);
}

void fw_austin_push(fw_austin *austin, fw_frame_id frame)
{
    if (fw_reader_check_depth(austin->reader, ++austin->depth))
        austin->node = fw_tree_child(&austin->reader->profile->tree, austin->node, frame);
}

void fw_austin_push_marker(fw_austin *austin, bool is_collector)
{
    fw_slice name = fw_slice_of(is_collector ? "[gc]" : "[invalid]");
    fw_austin_push(austin, fw_reader_frame(austin->reader, (fw_frame_words){.name = name}));
}

static void charge(const fw_austin *austin, const char *name, fw_unit unit, double weight)
{
    fw_profile *profile = austin->reader->profile;
    bool is_count = unit == FW_UNIT_COUNT;
    int column =
        fw_profile_ensure_metric(profile, name, unit, is_count ? FW_ROLE_SAMPLES : FW_ROLE_WEIGHT);
    fw_tree_add(&profile->tree, column, austin->node, weight);
    fw_track_spread(austin->thread.track, column, weight,
                    unit == FW_UNIT_NANOSECONDS ? FW_SPREAD_EVENLY : FW_SPREAD_NONE);
}

/* Samples have no time stamps. Each follows its thread's last, and none starts before an earlier
 * one. */
void fw_austin_count(fw_austin *austin, fw_austin_values values)
{
    fw_reader *reader = austin->reader;
    bool has_time = !isnan(values.time);
    double time = has_time ? fw_reader_weight(reader, values.time) * FW_NS_PER_US : 1;
    austin->node = fw_profile_leaf(reader->profile, austin->node);
    austin->clock = MAX(austin->clock, fw_track_end(austin->thread.track));
    fw_track_sample(austin->thread.track, austin->clock, time, austin->node);
    if (has_time) {
        const char *name = austin->is_cpu ? "cpu" : "wall";
        fw_reader_sampled_metric(reader, name, FW_UNIT_NANOSECONDS);
        charge(austin, name, FW_UNIT_NANOSECONDS, time);
    }
    if (!isnan(values.memory)) {
        double bytes = fw_reader_weight(reader, fabs(values.memory));
        if (has_time && !austin->is_cpu)
            charge(austin, "cpu", FW_UNIT_NANOSECONDS, values.is_idle ? 0 : time);
        charge(austin, "growth", FW_UNIT_BYTES, values.memory > 0 ? bytes : 0);
        charge(austin, "release", FW_UNIT_BYTES, values.memory < 0 ? bytes : 0);
    }
    charge(austin, "samples", FW_UNIT_COUNT, 1);
    fw_reader_check_size(reader);
}
