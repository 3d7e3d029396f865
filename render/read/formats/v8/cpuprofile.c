/* A .cpuprofile: flat, with `nodes`, or the legacy tree under `head`. */
#include "read/formats/v8/recording.h"
#include "read/formats/v8/samples.h"
#include "read/reader/format.h"

static void read_cpuprofile(fw_reader *reader)
{
    g_autoptr(fw_json) json = fw_json_new(reader->lines.source);
    fw_v8_calls calls = fw_v8_calls_empty(reader->pool);
    fw_v8_nodes *nodes = fw_v8_nodes_new(reader, "hitCount");
    fw_v8_read_recording(nodes, &calls, json);
    calls.is_cut = !fw_json_is_whole(json);
    fw_json_expect_end(json);
    fw_v8_add_samples(reader, &calls, FW_ROOT, "");
}

static const char *const marks[] = {
    "nodes[].callFrame",
    /* A recording of nothing has no call frame, and deserves to be told that it is empty. */
    "nodes startTime endTime samples",
    "head.hitCount",
    "head.children[].hitCount",
    NULL,
};

const fw_format fw_format_v8_cpuprofile = {"v8-cpuprofile", read_cpuprofile, .json_marks = marks};
