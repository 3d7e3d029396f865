/* perf's events as metrics: each has its own, and they are never added together. */
#pragma once

#include "read/perf/header.h"
#include "read/roster.h"

/* Adds the sample that `header` opens to `node`: its period and, as a second metric, 1. */
void fw_perf_count_sample(fw_roster *roster, fw_thread thread, const fw_perf_header *header,
                          fw_node_id node);

/* Tells the user which events are not the default, unless they have chosen one. */
void fw_perf_note_other_events(fw_reader *reader);
