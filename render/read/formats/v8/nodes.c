#include "read/formats/v8/nodes.h"

#include "read/formats/v8/numbers.h"
#include "read/symbols/script_frame.h"
#include "read/syntax/cache.h"

/* A node whose object has not ended. Any member may follow its children, so all wait here. */
typedef struct open_node {
    uint32_t position;
    uint32_t parent_id;
    unsigned first_child; /* in `child_ids` */
    bool is_in_children;
    bool has_name, has_fingerprint;
    bool has_function; /* nothing more is expected about it, should the input break off */
    GString *name, *url;
    int line, column;
    fw_fingerprint fingerprint; /* of the four above */
} open_node;

struct fw_v8_nodes {
    fw_reader *reader;
    fw_v8_calls *calls; /* of the node that is being read */
    fw_slice self_key;
    fw_cache *cache;
    GArray *open; /* open_node. Those past `depth` are kept for their buffers */
    unsigned depth;
    GArray *child_ids; /* uint32_t: of the open nodes, whose own ids may be yet to come */
};

fw_v8_nodes *fw_v8_nodes_new(fw_reader *reader, const char *self_key)
{
    reader->has_scripts = true;
    return FW_POOL_NEW(reader->pool, fw_v8_nodes, .reader = reader,
                       .self_key = fw_slice_of(self_key), .cache = fw_cache_new(reader->pool),
                       .open = fw_pool_array(reader->pool, sizeof(open_node)),
                       .child_ids = fw_pool_array(reader->pool, sizeof(uint32_t)));
}

static open_node *innermost(const fw_v8_nodes *nodes)
{
    return &g_array_index(nodes->open, open_node, nodes->depth - 1);
}

static fw_v8_node *node_of(const fw_v8_nodes *nodes, const open_node *open)
{
    return &g_array_index(nodes->calls->nodes, fw_v8_node, open->position);
}

static void begin_node(fw_v8_nodes *nodes, fw_json *json)
{
    if (!fw_json_enter_object(json))
        return;
    fw_v8_node node = {
        .id = FW_V8_NONE,
        .parent = nodes->depth > 0 ? innermost(nodes)->position : FW_V8_NONE,
    };
    if (nodes->depth++ == nodes->open->len) {
        open_node fresh = {.name = fw_pool_string(nodes->reader->pool),
                           .url = fw_pool_string(nodes->reader->pool)};
        g_array_append_val(nodes->open, fresh);
    }

    open_node *open = innermost(nodes);
    *open = (open_node){
        .position = nodes->calls->nodes->len,
        .parent_id = FW_V8_NONE,
        .first_child = nodes->child_ids->len,
        .name = g_string_truncate(open->name, 0),
        .url = g_string_truncate(open->url, 0),
    };
    g_array_append_val(nodes->calls->nodes, node);
}

/* Done as soon as the function is known, so that the wait for memory overlaps the node's rest. */
static void take_fingerprint(const fw_v8_nodes *nodes, open_node *open)
{
    uint64_t position = (uint64_t)open->line << 32 | (uint64_t)open->column;
    fw_fingerprint url = fw_fingerprint_of(fw_slice_of_buffer(open->url), position);
    open->fingerprint = fw_fingerprint_of(fw_slice_of_buffer(open->name), url.low);
    open->has_fingerprint = true;
    fw_cache_prefetch(nodes->cache, open->fingerprint);
}

static fw_frame_id frame_of(fw_v8_nodes *nodes, open_node *open)
{
    fw_script_function function = {
        .name = fw_slice_of_buffer(open->name),
        .url = fw_slice_of_buffer(open->url),
        .line = open->line,
        .column = open->column,
    };
    if (function.url.size == 0 && fw_slice_is(function.name, "(root)"))
        return FW_ROOT_FRAME;

    if (!open->has_fingerprint)
        take_fingerprint(nodes, open);
    fw_frame_id frame = fw_cache_find(nodes->cache, open->fingerprint);
    if (frame == FW_ROOT_FRAME) {
        frame = fw_script_function_frame(nodes->reader, function);
        fw_cache_add(nodes->cache, open->fingerprint, frame);
    }
    return frame;
}

static void add_links(fw_v8_nodes *nodes, const open_node *open, uint32_t id)
{
    GArray *links = nodes->calls->links;
    if (open->parent_id != FW_V8_NONE)
        g_array_append_vals(links, &(fw_v8_link){open->parent_id, id}, 1);
    for (unsigned i = open->first_child; i < nodes->child_ids->len; i++)
        g_array_append_vals(links, &(fw_v8_link){id, g_array_index(nodes->child_ids, uint32_t, i)},
                            1);
}

static void end_node(fw_v8_nodes *nodes, fw_json *json)
{
    open_node *open = innermost(nodes);
    fw_v8_node *node = node_of(nodes, open);
    bool is_whole = fw_json_is_whole(json);
    bool has_links = open->parent_id != FW_V8_NONE || open->first_child < nodes->child_ids->len;
    if (has_links && node->id == FW_V8_NONE)
        fw_json_repair(json, "the links of a node without an id are ignored");

    if (is_whole && !open->has_name && !open->has_function) {
        fw_json_repair(json, "a node without a callFrame is shown as '(unknown)'");
        node->frame = fw_script_unknown_frame(nodes->reader);
    } else if (is_whole || open->has_function) {
        node->frame = frame_of(nodes, open);
    } else {
        /* It stays as a caller, as nodes inside it may be whole. The outermost is the root. */
        node->frame = nodes->depth > 1 ? fw_script_unknown_frame(nodes->reader) : FW_ROOT_FRAME;
        node->self = 0;
    }
    if (node->id != FW_V8_NONE)
        add_links(nodes, open, node->id);
    g_array_set_size(nodes->child_ids, open->first_child);
    nodes->depth--;
}

/* Lines and columns count from `first`. */
static void read_function_member(open_node *open, fw_json *json, fw_slice key, int first)
{
    if (fw_slice_is(key, "functionName")) {
        fw_slice_copy_to(open->name, fw_json_string(json));
        open->has_name = true;
    } else if (fw_slice_is(key, "url")) {
        fw_slice_copy_to(open->url, fw_json_string(json));
    } else if (fw_slice_is(key, "lineNumber")) {
        open->line = fw_v8_read_position(json, first);
    } else if (fw_slice_is(key, "columnNumber")) {
        open->column = fw_v8_read_position(json, first);
    }
}

static void read_call_frame(open_node *open, fw_json *json)
{
    if (!fw_json_enter_object(json))
        return;
    for (fw_slice key; fw_json_next_key(json, &key);)
        read_function_member(open, json, key, 0);
    open->has_function = fw_json_is_whole(json);
}

static void read_ticks(const fw_v8_nodes *nodes, fw_json *json)
{
    FW_JSON_EACH_ITEM (json) {
        fw_v8_ticks ticks = {.node = innermost(nodes)->position};
        FW_JSON_EACH_KEY (json, key) {
            if (fw_slice_is(key, "line"))
                ticks.line = fw_v8_read_position(json, 1);
            else if (fw_slice_is(key, "ticks"))
                ticks.count = fw_v8_read_amount(json);
        }
        g_array_append_val(nodes->calls->ticks, ticks);
    }
}

static void read_member(fw_v8_nodes *nodes, fw_json *json, fw_slice key)
{
    open_node *open = innermost(nodes);
    if (fw_slice_is(key, "id")) {
        node_of(nodes, open)->id = fw_v8_read_id(json);
    } else if (fw_slice_is(key, "callFrame")) {
        read_call_frame(open, json);
        take_fingerprint(nodes, open);
    } else if (fw_slice_equal(key, nodes->self_key)) {
        node_of(nodes, open)->self = fw_v8_read_amount(json);
    } else if (fw_slice_is(key, "children")) {
        open->is_in_children = fw_json_enter_array(json);
        open->has_function |= open->has_name;
    } else if (fw_slice_is(key, "parent")) {
        open->parent_id = fw_v8_read_id(json);
    } else if (fw_reader_keeps_lines(nodes->reader) && fw_slice_is(key, "positionTicks")) {
        read_ticks(nodes, json);
    } else if (!open->has_fingerprint) {
        read_function_member(open, json, key, 1);
    }
}

static void read_child(fw_v8_nodes *nodes, fw_json *json)
{
    if (fw_json_peek(json) == FW_JSON_OBJECT) {
        begin_node(nodes, json);
        return;
    }
    uint32_t id = fw_v8_read_id(json);
    if (id != FW_V8_NONE)
        g_array_append_val(nodes->child_ids, id);
}

void fw_v8_nodes_read(fw_v8_nodes *nodes, fw_v8_calls *calls, fw_json *json)
{
    nodes->calls = calls;
    begin_node(nodes, json);
    while (nodes->depth > 0) {
        open_node *open = innermost(nodes);
        fw_slice key;
        if (open->is_in_children && fw_json_next_item(json)) {
            read_child(nodes, json);
            continue;
        }
        open->is_in_children = false;
        if (fw_json_next_key(json, &key))
            read_member(nodes, json, key);
        else
            end_node(nodes, json);
    }
}
