#include "read/formats/trace/threads.h"

fw_trace_threads fw_trace_threads_empty(fw_reader *reader)
{
    return (fw_trace_threads){
        .reader = reader,
        .ids = fw_keys_new(reader->pool),
        .names = fw_pool_list(reader->pool, NULL),
        .origin = INT64_MAX,
    };
}

uint32_t fw_trace_process_of(fw_trace_threads *threads, const fw_trace_event *event)
{
    uint32_t unused = fw_keys_end(threads->ids);
    uint32_t process = fw_keys_add(threads->ids, 0, fw_trace_event_text(event, FW_TRACE_PID));
    threads->processes += process == unused;
    return process;
}

uint32_t fw_trace_thread_of(fw_trace_threads *threads, const fw_trace_event *event)
{
    uint32_t process = fw_trace_process_of(threads, event);
    return fw_keys_add(threads->ids, process, fw_trace_event_text(event, FW_TRACE_TID));
}

bool fw_trace_time_of(fw_trace_threads *threads, const fw_trace_event *event, int64_t *time)
{
    if (!fw_trace_event_start(event, time))
        return false;
    threads->origin = MIN(threads->origin, *time);
    return true;
}

static const char *name_of(const fw_trace_threads *threads, uint32_t number)
{
    return number < threads->names->len ? g_ptr_array_index(threads->names, number) : NULL;
}

void fw_trace_threads_name(fw_trace_threads *threads, const fw_trace_event *event)
{
    fw_slice subject = fw_trace_event_text(event, FW_TRACE_NAME);
    fw_slice name = fw_trace_event_text(event, FW_TRACE_ARGS_NAME);
    bool is_process = fw_slice_is(subject, "process_name");
    if (name.size == 0 || !(is_process || fw_slice_is(subject, "thread_name")))
        return;

    uint32_t number =
        is_process ? fw_trace_process_of(threads, event) : fw_trace_thread_of(threads, event);
    threads->named_processes += is_process && !name_of(threads, number);
    g_ptr_array_set_size(threads->names, (int)fw_keys_end(threads->ids));
    g_ptr_array_index(threads->names, number) = (char *)fw_reader_keep(threads->reader, name);
}

/* Every process may have a "main", so the process is named too where there is a choice. */
char *fw_trace_thread_name(const fw_trace_threads *threads, uint32_t thread)
{
    const char *own = name_of(threads, thread);
    const char *process = name_of(threads, fw_keys_get(threads->ids, thread).scope);
    if (own && process && threads->named_processes > 1)
        return g_strconcat(process, ": ", own, NULL);
    return g_strdup(own ? own : process ? process : "");
}

fw_node_id fw_trace_thread_root(const fw_trace_threads *threads, uint32_t thread)
{
    fw_key tid = fw_keys_get(threads->ids, thread);
    fw_slice pid = fw_keys_get(threads->ids, tid.scope).text;
    g_autoptr(GString) id = g_string_new(NULL);
    if (threads->processes > 1 && pid.size > 0) {
        fw_slice_copy_to(id, pid);
        g_string_append(id, tid.text.size > 0 ? "/" : "");
    }
    g_string_append_len(id, tid.text.data, (gssize)tid.text.size);

    g_autofree char *name = fw_trace_thread_name(threads, thread);
    return fw_reader_thread(threads->reader, fw_slice_of(name), fw_slice_of_buffer(id));
}

fw_track *fw_trace_thread_track(const fw_trace_threads *threads, uint32_t thread)
{
    g_autofree char *name = fw_trace_thread_name(threads, thread);
    return fw_reader_track(threads->reader, name, FW_UNIT_NANOSECONDS);
}
