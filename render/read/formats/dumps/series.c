#include "read/formats/dumps/series.h"

enum {
    ALL_STACKS /* the column */
};

fw_dump_series fw_dump_series_new(fw_reader *reader)
{
    fw_profile *profile = reader->profile;
    reader->thread_roots = FW_ROOTS_IF_SEVERAL;
    fw_profile_ensure_metric(profile, "samples", FW_UNIT_COUNT, FW_ROLE_SAMPLES);
    fw_profile_metric(profile, ALL_STACKS)->alias = "threads";
    return (fw_dump_series){
        .thread_table = fw_thread_table_new(reader, FW_UNIT_COUNT),
        .stack = fw_stack_new(reader),
        .lines = fw_cache_new(reader->pool),
        .name = fw_pool_string(reader->pool),
        .id = fw_pool_string(reader->pool),
        .is_dump_empty = true,
    };
}

void fw_dump_series_set_thread(fw_dump_series *series, fw_slice name, fw_slice id)
{
    fw_slice_copy_to(series->name, name);
    fw_slice_copy_to(series->id, id);
}

void fw_dump_series_end_dump(fw_dump_series *series)
{
    series->dump += !series->is_dump_empty;
    series->is_dump_empty = true;
}

static bool is_in_dump(const fw_track *track, double dump)
{
    return track && track->samples->len > 0 &&
           g_array_index(track->samples, fw_sample, track->samples->len - 1).time == dump;
}

void fw_dump_series_end_stack(fw_dump_series *series, int column)
{
    if (series->stack.depth == 0)
        return;
    fw_thread thread = fw_thread_table_find(&series->thread_table, fw_slice_of_buffer(series->name),
                                            fw_slice_of_buffer(series->id));
    if (is_in_dump(thread.track, series->dump))
        fw_dump_series_end_dump(series);
    series->is_dump_empty = false;

    fw_node_id node = fw_stack_plant(&series->stack, thread.node);
    fw_track_sample(thread.track, series->dump, 1, node);
    fw_thread_table_charge(&series->thread_table, thread, node, ALL_STACKS, 1);
    if (column != FW_NO_METRIC)
        fw_thread_table_charge(&series->thread_table, thread, node, column, 1);
}
