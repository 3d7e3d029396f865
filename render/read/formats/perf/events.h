/* perf's events as metrics. Each has its own, and only one event's kinds of core are added up. */
#pragma once

#include "read/formats/perf/header.h"
#include "read/reader/thread_table.h"

typedef struct fw_perf_events {
    fw_thread_table *thread_table;
    GArray *by_column; /* see events.c */
    size_t repaired;   /* samples that had a period when their event has none, or the reverse */
} fw_perf_events;

fw_perf_events fw_perf_events_new(fw_thread_table *thread_table);

/* Adds the sample that `header` opens to `node`: its period and, as a second metric, 1. */
void fw_perf_count_sample(fw_perf_events *events, fw_thread thread, const fw_perf_header *header,
                          fw_node_id node);

/* Tells the user of repairs, and which events are not the default unless they have chosen one. */
void fw_perf_events_report(const fw_perf_events *events);
