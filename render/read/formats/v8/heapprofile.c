/* A .heapprofile: the bytes still live, by the stack that allocated them. */
#include "read/formats/v8/nodes.h"
#include "read/formats/v8/stacks.h"
#include "read/reader/format.h"

static void read_heapprofile(fw_reader *reader)
{
    g_autoptr(fw_json) json = fw_json_new(reader->lines.source);
    fw_v8_calls calls = fw_v8_calls_empty(reader->pool);
    fw_v8_nodes *nodes = fw_v8_nodes_new(reader, "selfSize");
    /* The sizes under `samples` do not add up to those of the tree, and are not used. */
    FW_JSON_EACH_KEY (json, key)
        if (fw_slice_is(key, "head"))
            fw_v8_nodes_read(nodes, &calls, json);
    calls.is_cut = !fw_json_is_whole(json);
    fw_json_expect_end(json);

    int column =
        fw_profile_new_metric(reader->profile, "memory", FW_UNIT_BYTES, "", FW_ROLE_WEIGHT);
    fw_v8_stacks *stacks = fw_v8_stacks_new(reader, &calls, FW_ROOT);
    fw_v8_stacks_add_selves(stacks, column, 1);
}

static const char *const marks[] = {"head.selfSize", "head.children[].selfSize", NULL};

const fw_format fw_format_v8_heapprofile = {"v8-heapprofile", read_heapprofile,
                                            .json_marks = marks};
