#include "read/formats/v8/stacks.h"

/* The depth of a node that waits for its callers to be placed. */
#define WAITING UINT32_MAX

typedef struct place {
    uint32_t parent; /* a position */
    uint32_t depth;
    fw_node_id node; /* in the profile */
    fw_node_id base; /* that `node` lies under; FW_V8_NONE until it is asked for */
} place;

struct fw_v8_stacks {
    fw_reader *reader;
    fw_node_id base;
    const fw_v8_node *nodes;
    place *places; /* one for each node */
    uint32_t count;
    uint32_t in_sequence; /* so many nodes from the start have their position plus one as id */
    fw_index *by_id;      /* the positions of the rest, plus one */
    GArray *path;         /* uint32_t: the positions that wait for their callers to be placed */
};

uint32_t fw_v8_stacks_find(const fw_v8_stacks *stacks, uint32_t id)
{
    if (id - 1 < stacks->in_sequence)
        return id - 1;
    fw_probe probe = fw_index_probe(stacks->by_id, fw_hash_pair(id, 0));
    for (uint32_t entry; (entry = fw_probe_next(&probe));)
        if (stacks->nodes[entry - 1].id == id)
            return entry - 1;
    return FW_V8_NONE;
}

/* V8 numbers its nodes from 1 and often writes them in that order. Such nodes need no index. */
static void index_ids(fw_v8_stacks *stacks)
{
    uint32_t at = 0;
    while (at < stacks->count && stacks->nodes[at].id == at + 1)
        at++;
    stacks->in_sequence = at;

    fw_log *log = stacks->reader->log;
    for (; at < stacks->count && !log->error; at++) {
        uint32_t id = stacks->nodes[at].id;
        if (fw_v8_stacks_find(stacks, id) != FW_V8_NONE)
            fw_log_repair_at(log, "an id that two nodes have stands for the first", "node %u", id);
        else if (id != FW_V8_NONE)
            fw_index_insert(stacks->by_id, fw_hash_pair(id, 0), at + 1);
    }
}

static void follow_links(fw_v8_stacks *stacks, const fw_v8_calls *calls)
{
    fw_log *log = stacks->reader->log;
    for (unsigned i = 0; i < calls->links->len && !log->error; i++) {
        fw_v8_link link = g_array_index(calls->links, fw_v8_link, i);
        uint32_t parent = fw_v8_stacks_find(stacks, link.parent);
        uint32_t child = fw_v8_stacks_find(stacks, link.child);
        if (parent == FW_V8_NONE || child == FW_V8_NONE) {
            if (!calls->is_cut)
                fw_log_repair_at(log, "a link to a missing parent or child is ignored", "node %u",
                                 parent == FW_V8_NONE ? link.parent : link.child);
        } else if (stacks->places[child].parent == FW_V8_NONE) {
            stacks->places[child].parent = parent;
        } else if (stacks->places[child].parent != parent) {
            fw_log_repair_at(log, "a node with two parents keeps the first", "node %u", link.child);
        }
    }
}

fw_v8_stacks *fw_v8_stacks_new(fw_reader *reader, const fw_v8_calls *calls, fw_node_id base)
{
    fw_v8_stacks *stacks =
        FW_POOL_NEW(reader->pool, fw_v8_stacks, .reader = reader, .base = base,
                    .nodes = (const fw_v8_node *)calls->nodes->data,
                    .places = FW_POOL_ZEROS(reader->pool, place, calls->nodes->len),
                    .by_id = fw_index_new(reader->pool), .count = calls->nodes->len,
                    .path = fw_pool_array(reader->pool, sizeof(uint32_t)));
    for (uint32_t at = 0; at < stacks->count; at++)
        stacks->places[at] = (place){.parent = stacks->nodes[at].parent, .base = FW_V8_NONE};
    index_ids(stacks);
    follow_links(stacks, calls);
    return stacks;
}

void fw_v8_stacks_move(fw_v8_stacks *stacks, fw_node_id base)
{
    stacks->base = base;
}

static bool is_placed(const fw_v8_stacks *stacks, uint32_t position)
{
    return stacks->places[position].base == stacks->base;
}

/* Lists a node and its callers in `path`, up to one that is placed. Returns that, or FW_V8_NONE. */
static uint32_t find_path(fw_v8_stacks *stacks, uint32_t at)
{
    g_array_set_size(stacks->path, 0);
    for (; at != FW_V8_NONE && !is_placed(stacks, at); at = stacks->places[at].parent) {
        place *waiting = &stacks->places[at];
        waiting->depth = WAITING;
        g_array_append_val(stacks->path, at);
        if (waiting->parent != FW_V8_NONE && stacks->places[waiting->parent].depth == WAITING) {
            fw_log_repair_at(stacks->reader->log, "a node that is its own ancestor becomes a root",
                             "node %u", stacks->nodes[at].id);
            waiting->parent = FW_V8_NONE;
        }
    }
    return at;
}

/* Places a node, and those of its callers that are not yet placed. */
static bool place_stack(fw_v8_stacks *stacks, uint32_t position)
{
    fw_reader *reader = stacks->reader;
    uint32_t at = find_path(stacks, position);
    place last = at == FW_V8_NONE ? (place){.node = stacks->base} : stacks->places[at];
    for (unsigned i = stacks->path->len; i-- > 0;) {
        at = g_array_index(stacks->path, uint32_t, i);
        if (stacks->nodes[at].frame != FW_ROOT_FRAME) {
            last.node = fw_tree_child(&reader->profile->tree, last.node, stacks->nodes[at].frame);
            last.depth++;
        }
        stacks->places[at].node = last.node;
        stacks->places[at].depth = last.depth;
        stacks->places[at].base = stacks->base;
    }
    return fw_reader_check_depth(reader, last.depth) && fw_reader_check_size(reader);
}

fw_node_id fw_v8_stacks_leaf(fw_v8_stacks *stacks, uint32_t position)
{
    bool has_stack =
        position != FW_V8_NONE && (is_placed(stacks, position) || place_stack(stacks, position));
    fw_node_id node = has_stack ? stacks->places[position].node : stacks->base;
    return node != stacks->base ? node : fw_reader_remark(stacks->reader, node, FW_NO_STACK);
}

void fw_v8_stacks_add_selves(fw_v8_stacks *stacks, int column, double scale)
{
    fw_reader *reader = stacks->reader;
    for (uint32_t at = 0; at < stacks->count && !reader->log->error; at++) {
        double self = stacks->nodes[at].self;
        if (self > 0)
            fw_tree_add(&reader->profile->tree, column, fw_v8_stacks_leaf(stacks, at),
                        self * scale);
    }
}
