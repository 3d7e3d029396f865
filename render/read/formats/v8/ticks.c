/* The JSON of `node --prof-process --preprocess`: ticks are stacks of indexes into its code. */
#include "read/formats/v8/code.h"
#include "read/formats/v8/counter.h"
#include "read/formats/v8/numbers.h"
#include "read/reader/format.h"

#include <math.h>

/* The ticks may precede the code, so their stacks wait in a tree whose frames are the indexes. */
typedef struct processed {
    fw_reader *reader;
    fw_json *json;
    GPtrArray *code; /* fw_v8_code, or NULL where the list has a hole */
    fw_tree *stacks;
    GArray *ticks; /* fw_step, with a node of `stacks` */
    GArray *stack; /* uint32_t: the indexes of one tick, the leaf first */
} processed;

static fw_v8_origin origin_of(fw_slice type)
{
    if (fw_slice_is(type, "JS"))
        return FW_V8_FUNCTION;
    if (fw_slice_is(type, "CPP"))
        return FW_V8_SYMBOL;
    return fw_slice_is(type, "SHARED_LIB") ? FW_V8_LIBRARY : FW_V8_GENERATED;
}

static fw_state state_of(fw_slice kind)
{
    if (fw_slice_is(kind, "Unopt"))
        return FW_STATE_INTERPRETED;
    if (fw_slice_is(kind, "Sparkplug") || fw_slice_is(kind, "Baseline"))
        return FW_STATE_BASELINE;
    if (fw_slice_is(kind, "Opt") || fw_slice_is(kind, "Maglev"))
        return FW_STATE_OPTIMIZED;
    return FW_STATE_NONE;
}

/* NULL if it is absent or incomplete. */
static fw_v8_code *read_entry(fw_json *json)
{
    if (!fw_json_enter_object(json))
        return NULL;
    g_autoptr(GString) name_buffer = g_string_new(NULL);
    g_autoptr(GString) kind_buffer = g_string_new(NULL);
    fw_slice name = fw_slice_of("");
    fw_slice kind = fw_slice_of("");
    fw_v8_origin origin = FW_V8_GENERATED;
    for (fw_slice key; fw_json_next_key(json, &key);) {
        if (fw_slice_is(key, "name"))
            name = fw_slice_copy_to(name_buffer, fw_json_string(json));
        else if (fw_slice_is(key, "kind"))
            kind = fw_slice_copy_to(kind_buffer, fw_json_string(json));
        else if (fw_slice_is(key, "type"))
            origin = origin_of(fw_json_string(json));
    }
    return fw_json_is_whole(json) ? fw_v8_code_new(origin, kind, name, state_of(kind)) : NULL;
}

static void read_code(processed *state)
{
    FW_JSON_EACH_ITEM (state->json) {
        fw_v8_code *code = read_entry(state->json);
        if (fw_json_is_whole(state->json))
            g_ptr_array_add(state->code, code);
    }
}

static void read_stack(processed *state)
{
    fw_json *json = state->json;
    if (!fw_json_enter_array(json))
        return;
    while (fw_json_next_item(json) && fw_reader_check_depth(state->reader, state->stack->len)) {
        uint32_t index = fw_v8_read_index(json);
        if (index != UINT32_MAX)
            g_array_append_val(state->stack, index);
        if (fw_json_peek(json) == FW_JSON_CLOSE)
            fw_json_repair(
                json, "a tick whose stack is not pairs of an index and an offset is used as it is");
        else
            fw_json_skip(json);
    }
    fw_reader_check_depth(state->reader, state->stack->len);
}

static void read_tick(processed *state)
{
    fw_json *json = state->json;
    if (!fw_json_enter_object(json))
        return;
    fw_step tick = {.time = NAN, .node = FW_ROOT};
    g_array_set_size(state->stack, 0);
    for (fw_slice key; fw_json_next_key(json, &key);) {
        if (fw_slice_is(key, "tm"))
            tick.time = fw_v8_read_time(json);
        else if (fw_slice_is(key, "s"))
            read_stack(state);
    }
    if (!fw_json_is_whole(json))
        return;

    tick.time = isnan(tick.time) ? 0 : tick.time;
    for (unsigned i = state->stack->len; i-- > 0;)
        tick.node =
            fw_tree_child(state->stacks, tick.node, g_array_index(state->stack, uint32_t, i));
    g_array_append_val(state->ticks, tick);
}

static void read_members(processed *state)
{
    FW_JSON_EACH_KEY (state->json, key) {
        if (fw_slice_is(key, "code"))
            read_code(state);
        else if (fw_slice_is(key, "ticks"))
            FW_JSON_EACH_ITEM (state->json)
                read_tick(state);
    }
}

/* The profile's node for each of `stacks`. The caller frees the array. */
static fw_node_id *resolve_stacks(processed *state)
{
    fw_reader *reader = state->reader;
    fw_node_id *nodes = g_new0(fw_node_id, state->stacks->count);
    for (fw_node_id at = 1; at < state->stacks->count && fw_reader_check_size(reader); at++) {
        uint32_t index = state->stacks->nodes[at].frame;
        fw_v8_code *code = index < state->code->len ? g_ptr_array_index(state->code, index) : NULL;
        nodes[at] = nodes[state->stacks->nodes[at].parent];
        if (code)
            nodes[at] =
                fw_tree_child(&reader->profile->tree, nodes[at], fw_v8_code_frame(code, reader));
        else
            fw_log_repair_at(reader->log, "a frame whose code is not in the file is left out",
                             "entry %u", index);
    }
    return nodes;
}

static void add_ticks(processed *state)
{
    fw_v8_counter counter = fw_v8_counter_begin(state->reader);
    if (state->code->len == 0)
        return;
    g_autofree fw_node_id *nodes = resolve_stacks(state);
    for (unsigned i = 0; i < state->ticks->len && !state->reader->log->error; i++) {
        fw_step tick = g_array_index(state->ticks, fw_step, i);
        fw_v8_counter_add(&counter, nodes[tick.node], tick.time);
    }
    fw_v8_counter_end(&counter, 0); /* processing drops the interval */
}

static void read_processed(fw_reader *reader)
{
    g_autoptr(fw_json) json = fw_json_new(reader->lines.source);
    processed state = {.reader = reader,
                       .json = json,
                       .stacks = fw_tree_new(reader->pool, 0),
                       .code = fw_pool_list(reader->pool, fw_v8_code_unref),
                       .ticks = fw_pool_array(reader->pool, sizeof(fw_step)),
                       .stack = fw_pool_array(reader->pool, sizeof(uint32_t))};
    read_members(&state);
    fw_json_expect_end(json);
    add_ticks(&state);
}

static const char *const marks[] = {
    "code[].name code[].type",
    "ticks[].tm ticks[].s",
    "code functions ticks",
    NULL,
};

const fw_format fw_format_v8_ticks = {"v8-ticks", read_processed, .json_marks = marks};
