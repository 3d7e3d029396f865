/* The threads of a trace and the clock that they share. Their names may come at any point. */
#pragma once

#include "read/formats/trace/event.h"
#include "read/reader/reader.h"
#include "read/syntax/keys.h"

typedef struct fw_trace_threads {
    fw_reader *reader;
    fw_keys *ids;     /* of processes, and of the threads within them */
    GPtrArray *names; /* char *, by the number of the id; NULL if it has none */
    uint32_t processes, named_processes;
    int64_t origin; /* the time that is 0 on every track */
} fw_trace_threads;

fw_trace_threads fw_trace_threads_empty(fw_reader *reader);

/* The number of the event's process, or of its thread. The two share one small range, from 1. */
uint32_t fw_trace_process_of(fw_trace_threads *threads, const fw_trace_event *event);
uint32_t fw_trace_thread_of(fw_trace_threads *threads, const fw_trace_event *event);

/* As fw_trace_event_start(), for an event that is kept. The earliest of these is the origin. */
bool fw_trace_time_of(fw_trace_threads *threads, const fw_trace_event *event, int64_t *time);

/* Takes the name of a thread or a process from an `M` event, if it has one. */
void fw_trace_threads_name(fw_trace_threads *threads, const fw_trace_event *event);

/* These are for when all events are read. The caller frees the name, which may be empty. */
char *fw_trace_thread_name(const fw_trace_threads *threads, uint32_t thread);
fw_node_id fw_trace_thread_root(const fw_trace_threads *threads, uint32_t thread);
fw_track *fw_trace_thread_track(const fw_trace_threads *threads, uint32_t thread);
