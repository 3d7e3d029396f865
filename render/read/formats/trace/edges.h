/* Makes spans of the `B` and `E` events of a thread. */
#pragma once

#include "read/formats/trace/sweep.h"

/* A `B` or an `E` event. */
typedef struct fw_trace_edge {
    int64_t time;
    uint32_t label; /* a key: a name, or a detail within one. 0 for an `E` without a name */
    uint32_t rank : 31;
    bool begins : 1;
} fw_trace_edge;

/* The label of the name alone. */
static inline uint32_t fw_trace_name_of(const fw_keys *labels, uint32_t label)
{
    uint32_t name = fw_keys_get(labels, label).scope;
    return name ? name : label;
}

/*
 * Appends to `spans` one for each beginning in `edges`, with its label as the frame. Those that are
 * left open end at `latest`. Named events of one time may be in any order, as an unstable sort
 * leaves them.
 */
void fw_trace_pair_edges(const GArray *edges, const fw_keys *labels, int64_t latest, GArray *spans);
