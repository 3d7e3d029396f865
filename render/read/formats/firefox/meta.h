/* What a profile's `meta` says about all of its threads. */
#pragma once

#include "read/formats/firefox/input.h"

/* The last version of the processed format whose changes are known. */
#define FW_FF_NEWEST_VERSION 75

typedef struct fw_ff_category {
    bool is_idle;
    fw_kind kind;          /* FW_KIND_UNKNOWN unless its name tells */
    fw_state state;        /* of scripts in it: samply has a category for each tier */
    GArray *subcategories; /* fw_state, likewise: Gecko has a subcategory for each */
} fw_ff_category;

typedef struct fw_ff_meta {
    double start_time; /* milliseconds of the calendar, from which samples' times count; or NAN */
    double interval;   /* milliseconds, or NAN */
    fw_slice cpu_unit;
    bool is_too_new;
    bool is_symbolicated;
    bool is_gecko;      /* and not samply, or another program that borrows the format */
    GArray *categories; /* fw_ff_category */
} fw_ff_meta;

fw_ff_meta *fw_ff_meta_new(fw_pool *pool);
void fw_ff_meta_read(fw_ff_meta *meta, fw_ff_input *input);

/* The state that a JIT's tier stands for, by any of the format's words for it. */
fw_state fw_ff_tier(fw_slice name);
