#include "read/formats/v8/calls.h"

#include <math.h>

fw_v8_calls fw_v8_calls_empty(fw_pool *pool)
{
    return (fw_v8_calls){
        .nodes = fw_pool_array(pool, sizeof(fw_v8_node)),
        .ticks = fw_pool_array(pool, sizeof(fw_v8_ticks)),
        .links = fw_pool_array(pool, sizeof(fw_v8_link)),
        .samples = fw_pool_array(pool, sizeof(uint32_t)),
        .lines = fw_pool_array(pool, sizeof(int)),
        .times = fw_pool_array(pool, sizeof(double)),
        .start = NAN,
        .end = NAN,
        .origin = NAN,
    };
}
