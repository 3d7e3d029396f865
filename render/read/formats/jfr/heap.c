#include "read/formats/jfr/heap.h"

fw_jfr_heap fw_jfr_heap_empty(fw_pool *pool)
{
    return (fw_jfr_heap){.blocks = fw_pool_array(pool, sizeof(fw_jfr_block)),
                         .by_address = fw_index_new(pool)};
}

void fw_jfr_heap_allocate(fw_jfr_heap *heap, fw_jfr_block block)
{
    uint32_t hash = fw_hash_pair((uint64_t)block.address >> 32, block.address);
    fw_probe probe = fw_index_probe(heap->by_address, hash);
    for (uint32_t number; (number = fw_probe_next(&probe));) {
        fw_jfr_block *known = &g_array_index(heap->blocks, fw_jfr_block, number - 1);
        if (known->address != block.address)
            continue;
        /* Within one tick, it is realloc() that frees an address and takes it again. */
        if (block.time > known->time || (block.time == known->time && block.size > 0))
            *known = block;
        return;
    }
    g_array_append_val(heap->blocks, block);
    fw_index_insert(heap->by_address, hash, heap->blocks->len);
}

void fw_jfr_heap_release(fw_jfr_heap *heap, int64_t address, double time)
{
    heap->has_frees = true;
    fw_jfr_heap_allocate(heap, (fw_jfr_block){.address = address, .time = time});
}

void fw_jfr_heap_charge(const fw_jfr_heap *heap, fw_jfr_metrics *metrics)
{
    if (!heap->has_frees || metrics->columns[FW_JFR_MALLOC] == FW_NO_METRIC)
        return;
    fw_jfr_open_metric(metrics, FW_JFR_UNFREED, NULL);
    for (unsigned i = 0; i < heap->blocks->len; i++) {
        fw_jfr_block block = g_array_index(heap->blocks, fw_jfr_block, i);
        if (block.size > 0) {
            fw_track_sample(block.place.track, block.time, 0, block.place.node);
            fw_jfr_charge(metrics, FW_JFR_UNFREED, block.place, block.size);
        }
    }
}
