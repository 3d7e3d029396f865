#include "read/formats/dumps/java_frame.h"
#include "read/syntax/value.h"

static void add_thread(fw_dump_series *series, fw_value thread, int runnable)
{
    fw_slice name = fw_value_text_of(thread, "name");
    g_autofree char *id = g_strdup_printf("%.0f", fw_value_number_of(thread, "tid"));
    fw_dump_series_set_thread(series, name.size > 0 ? name : fw_slice_of(FW_UNNAMED_THREAD),
                              fw_slice_of(id));
    fw_value stack = fw_value_get(thread, "stack");
    for (uint32_t i = 0; i < fw_value_length(stack); i++)
        fw_dump_push_java_frame(series, fw_value_text(stack.items[i]));
    fw_dump_series_end_stack(series, fw_slice_is(fw_value_text_of(thread, "state"), "RUNNABLE")
                                         ? runnable
                                         : FW_NO_METRIC);
}

void fw_dump_read_java_json(fw_dump_series *series, int runnable)
{
    fw_source *source = series->stack.reader->lines.source;
    while (fw_value_follows(source) && fw_slice_starts(fw_source_buffered(source), "{")) {
        g_autoptr(fw_pool) pool = fw_pool_new();
        fw_value dump = fw_value_get(fw_value_read_json(pool, source), "threadDump");
        fw_value containers = fw_value_get(dump, "threadContainers");
        for (uint32_t i = 0; i < fw_value_length(containers); i++) {
            fw_value threads = fw_value_get(containers.items[i], "threads");
            for (uint32_t k = 0; k < fw_value_length(threads); k++)
                add_thread(series, threads.items[k], runnable);
        }
        fw_dump_series_end_dump(series);
    }
    fw_value_expect_end(source);
}
