/* Replays an evented profile into the draft, and repairs events that are out of order. */
#pragma once

#include "read/formats/speedscope/draft.h"

typedef struct fw_ss_events {
    fw_reader *reader;
    fw_json *json;
    fw_profile *draft;
    fw_track *track;
    double now;      /* -INFINITY before the first event */
    fw_node_id node; /* the innermost open frame's, or the thread's root */
    size_t depth;
    size_t just_opened; /* so many of the innermost frames opened at `now` */
    GHashTable *frames; /* what is known of each index */
} fw_ss_events;

fw_ss_events fw_ss_events_start(fw_pool *pool, fw_reader *reader, fw_json *json, fw_profile *draft,
                                const fw_ss_thread *thread);

/* Reads the next value, which is one event. */
void fw_ss_events_read(fw_ss_events *events);

/* Lets the frames that are still open run until `end`. */
void fw_ss_events_finish(fw_ss_events *events, double end);
