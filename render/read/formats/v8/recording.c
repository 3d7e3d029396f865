#include "read/formats/v8/recording.h"

#include "read/formats/v8/numbers.h"

#include <math.h>

enum {
    RUN = 256 /* numbers taken at once; the lists have millions */
};

static void read_nodes(fw_v8_nodes *nodes, fw_v8_calls *calls, fw_json *json)
{
    FW_JSON_EACH_ITEM (json)
        fw_v8_nodes_read(nodes, calls, json);
}

static void read_samples(fw_v8_calls *calls, fw_json *json)
{
    FW_JSON_EACH_ITEM (json) {
        uint32_t ids[RUN];
        ids[0] = fw_v8_read_id(json);
        size_t count = 1 + fw_json_small_numbers(json, ids + 1, RUN - 1);
        g_array_append_vals(calls->samples, ids, (unsigned)count);
    }
}

/* A sample whose time is missing is taken to come with the one before. */
static double read_sample_time(fw_json *json, bool is_absolute)
{
    bool is_null = fw_json_peek(json) == FW_JSON_NULL;
    double time = fw_v8_read_time(json);
    if (is_null)
        fw_json_repair(json, "a sample's time that is null is ignored");
    return isnan(time) && !is_absolute ? 0 : time;
}

void fw_v8_read_times(fw_v8_calls *calls, fw_json *json, bool are_absolute)
{
    if (!fw_json_enter_array(json))
        return;
    calls->has_absolute_times = are_absolute;
    while (fw_json_next_item(json)) {
        double times[RUN];
        times[0] = read_sample_time(json, are_absolute);
        uint32_t more[RUN - 1];
        size_t count = fw_json_small_numbers(json, more, RUN - 1);
        for (size_t i = 0; i < count; i++)
            times[1 + i] = more[i];
        g_array_append_vals(calls->times, times, 1 + (unsigned)count);
    }
}

void fw_v8_read_lines(fw_v8_calls *calls, fw_json *json)
{
    unsigned first = calls->lines->len;
    FW_JSON_EACH_ITEM (json)
        g_array_append_vals(calls->lines, &(int){fw_v8_read_position(json, 1)}, 1);
    if (calls->lines->len > first && calls->lines->len != calls->samples->len) {
        fw_json_repair(json, "a list of lines that does not match its samples is ignored");
        g_array_set_size(calls->lines, first);
    }
    g_array_set_size(calls->lines, calls->samples->len);
}

void fw_v8_read_recording(fw_v8_nodes *nodes, fw_v8_calls *calls, fw_json *json)
{
    if (!fw_json_enter_object(json))
        return;
    unsigned earlier_times = calls->times->len;
    bool is_legacy = false;
    for (fw_slice key; fw_json_next_key(json, &key);) {
        /* Deltas and timestamps say the same, so one list is enough. */
        bool needs_times = calls->times->len == earlier_times;
        if (fw_slice_is(key, "nodes")) {
            read_nodes(nodes, calls, json);
        } else if (fw_slice_is(key, "head")) {
            is_legacy = fw_json_peek(json) == FW_JSON_OBJECT;
            fw_v8_nodes_read(nodes, calls, json);
        } else if (fw_slice_is(key, "samples")) {
            read_samples(calls, json);
        } else if (needs_times &&
                   (fw_slice_is(key, "timeDeltas") || fw_slice_is(key, "timestamps"))) {
            fw_v8_read_times(calls, json, fw_slice_is(key, "timestamps"));
        } else if (fw_slice_is(key, "startTime")) {
            calls->start = fw_v8_read_time(json);
        } else if (fw_slice_is(key, "endTime")) {
            calls->end = fw_v8_read_time(json);
        }
    }
    if (is_legacy) {
        calls->start *= G_USEC_PER_SEC;
        calls->end *= G_USEC_PER_SEC;
    }
}
