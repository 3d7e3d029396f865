/*
 * A call tree as V8 records it, and the samples that point into it. This knows no JSON: a reader
 * fills it in whatever order its input has, and then has it turned into the profile's stacks.
 */
#pragma once

#include "read/reader/reader.h"

/* Stands for "none" wherever a node's id or position is expected. */
#define FW_V8_NONE UINT32_MAX

typedef struct fw_v8_node {
    uint32_t id;       /* a key, not a position */
    uint32_t parent;   /* a position in `nodes`, for input that nests; other input has `links` */
    fw_frame_id frame; /* FW_ROOT_FRAME for V8's "(root)", which is left out of stacks */
    double self;       /* its hitCount or selfSize */
} fw_v8_node;

/* Two ids. It may be given twice, as by both `children` and `parent`. */
typedef struct fw_v8_link {
    uint32_t parent, child;
} fw_v8_link;

/* One of a node's `positionTicks`. */
typedef struct fw_v8_ticks {
    uint32_t node; /* a position */
    int line;
    double count;
} fw_v8_ticks;

typedef struct fw_v8_calls {
    GArray *nodes;   /* fw_v8_node */
    GArray *links;   /* fw_v8_link */
    GArray *ticks;   /* fw_v8_ticks, if lines are kept */
    GArray *samples; /* uint32_t: the id of each sample's leaf */
    GArray *lines;   /* int: each sample's line, or 0. Empty unless a trace's lines are kept */
    GArray *times;   /* double: of each sample, in microseconds since the one before or `start` */
    bool has_absolute_times; /* `times` are readings of the clock instead, or NAN if missing */
    double start, end;       /* microseconds; NAN if unknown */
    double origin;           /* the time that is 0 on the track; NAN for the first sample's */
    bool is_cut;             /* the input ended early, so any of the above may be incomplete */
} fw_v8_calls;

fw_v8_calls fw_v8_calls_empty(fw_pool *pool);
