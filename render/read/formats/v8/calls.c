#include "read/formats/v8/calls.h"

#include <math.h>

fw_v8_calls fw_v8_calls_empty(void)
{
    return (fw_v8_calls){
        .nodes = g_array_new(FALSE, FALSE, sizeof(fw_v8_node)),
        .links = g_array_new(FALSE, FALSE, sizeof(fw_v8_link)),
        .samples = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .times = g_array_new(FALSE, FALSE, sizeof(double)),
        .start = NAN,
        .end = NAN,
        .origin = NAN,
    };
}

void fw_v8_calls_clear(fw_v8_calls *calls)
{
    g_array_unref(calls->nodes);
    g_array_unref(calls->links);
    g_array_unref(calls->samples);
    g_array_unref(calls->times);
}
