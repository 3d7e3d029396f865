/*
 * Finds the native memory that was never freed. Each thread's events are written in batches, so a
 * free may come before its malloc: what counts is the latest event at each address, by its time.
 */
#pragma once

#include "read/formats/jfr/metrics.h"

typedef struct fw_jfr_block {
    int64_t address;
    double time;
    double size; /* 0 once it is freed */
    fw_jfr_place place;
} fw_jfr_block;

typedef struct fw_jfr_heap {
    GArray *blocks; /* fw_jfr_block: one for each address */
    fw_index *by_address;
    bool has_frees;
} fw_jfr_heap;

fw_jfr_heap fw_jfr_heap_empty(fw_pool *pool);

void fw_jfr_heap_allocate(fw_jfr_heap *heap, fw_jfr_block block);
void fw_jfr_heap_release(fw_jfr_heap *heap, int64_t address, double time);

/* Adds what is left as FW_JFR_UNFREED, unless frees were not recorded. */
void fw_jfr_heap_charge(const fw_jfr_heap *heap, fw_jfr_metrics *metrics);
