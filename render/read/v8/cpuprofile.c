/* A .cpuprofile: flat, with `nodes`, or the legacy tree under `head`. */
#include "read/format.h"
#include "read/v8/nodes.h"
#include "read/v8/numbers.h"
#include "read/v8/samples.h"

#include <math.h>

enum {
    RUN = 256 /* numbers taken at once; the lists have millions */
};

static void read_nodes(fw_v8_nodes *nodes, fw_json *json)
{
    if (fw_json_enter_array(json))
        while (fw_json_next_item(json))
            fw_v8_nodes_read(nodes, json);
}

static void read_samples(fw_v8_calls *calls, fw_json *json)
{
    if (!fw_json_enter_array(json))
        return;
    while (fw_json_next_item(json)) {
        uint32_t ids[RUN];
        ids[0] = fw_v8_read_id(json);
        size_t count = 1 + fw_json_small_numbers(json, ids + 1, RUN - 1);
        g_array_append_vals(calls->samples, ids, (unsigned)count);
    }
}

static void read_times(fw_v8_calls *calls, fw_json *json, bool are_absolute)
{
    /* Deltas and timestamps say the same, so one list is enough. */
    if (calls->times->len > 0) {
        fw_json_skip(json);
        return;
    }
    calls->has_absolute_times = are_absolute;
    if (!fw_json_enter_array(json))
        return;
    while (fw_json_next_item(json)) {
        double times[RUN];
        times[0] = fw_v8_read_time(json);
        if (isnan(times[0])) {
            fw_json_fail(json, "a sample's time is null; the file is damaged, so record it again");
            return;
        }
        uint32_t more[RUN - 1];
        size_t count = fw_json_small_numbers(json, more, RUN - 1);
        for (size_t i = 0; i < count; i++)
            times[1 + i] = more[i];
        g_array_append_vals(calls->times, times, 1 + (unsigned)count);
    }
}

static void read_members(fw_reader *reader, fw_v8_calls *calls, fw_json *json)
{
    g_autoptr(fw_v8_nodes) nodes = fw_v8_nodes_new(reader, calls, "hitCount");
    bool is_legacy = false;
    for (fw_slice key; fw_json_next_key(json, &key);) {
        if (fw_slice_is(key, "nodes")) {
            read_nodes(nodes, json);
        } else if (fw_slice_is(key, "head")) {
            is_legacy = fw_json_peek(json) == FW_JSON_OBJECT;
            fw_v8_nodes_read(nodes, json);
        } else if (fw_slice_is(key, "samples")) {
            read_samples(calls, json);
        } else if (fw_slice_is(key, "timeDeltas") || fw_slice_is(key, "timestamps")) {
            read_times(calls, json, fw_slice_is(key, "timestamps"));
        } else if (fw_slice_is(key, "startTime")) {
            calls->start = fw_v8_read_time(json);
        } else if (fw_slice_is(key, "endTime")) {
            calls->end = fw_v8_read_time(json);
        } else {
            fw_json_skip(json);
        }
    }
    if (is_legacy) {
        calls->start *= G_USEC_PER_SEC;
        calls->end *= G_USEC_PER_SEC;
    }
}

static void read_cpuprofile(fw_reader *reader)
{
    g_autoptr(fw_json) json = fw_json_new(reader->lines.source);
    g_auto(fw_v8_calls) calls = fw_v8_calls_empty();
    if (fw_json_enter_object(json))
        read_members(reader, &calls, json);
    calls.is_cut = !fw_json_is_whole(json);
    fw_json_expect_end(json);
    fw_v8_add_samples(reader, &calls, FW_ROOT, "");
}

static const char *const marks[] = {
    "nodes[].callFrame", "nodes startTime endTime samples", /* a recording of nothing deserves to be
                                                               told so */
    "head.hitCount",     "head.children[].hitCount",        NULL,
};

const fw_format fw_format_v8_cpuprofile = {"v8-cpuprofile", read_cpuprofile, .json_marks = marks};
