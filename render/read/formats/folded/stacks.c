#include "read/formats/folded/stacks.h"

#include "base/limits.h"
#include "read/formats/folded/frame.h"
#include "read/formats/folded/line.h"
#include "read/formats/folded/prefix_cache.h"

/* One frame of a stack: where its text ends, its fingerprint, and the node that it leads to. */
typedef struct step {
    uint32_t end;
    fw_node_id node;
    fw_fingerprint fingerprint;
} step;

struct fw_folded_stacks {
    fw_reader *reader;
    fw_cache *cache; /* from a frame's text to its id */
    GString *previous;
    step *steps; /* `depth` of them, along `previous` */
    size_t depth;
    fw_prefix_cache prefixes;
};

fw_folded_stacks *fw_folded_stacks_new(fw_reader *reader)
{
    return FW_POOL_NEW(reader->pool, fw_folded_stacks, .reader = reader,
                       .cache = fw_cache_new(reader->pool),
                       .previous = fw_pool_string(reader->pool),
                       .steps = FW_POOL_ZEROS(reader->pool, step, FW_MAX_STACK_DEPTH + 1),
                       .prefixes.nodes = fw_cache_new(reader->pool));
}

static size_t common_prefix_size(fw_slice a, fw_slice b)
{
    /* Long strides for the library's vector code, then words, then bytes. */
    enum {
        STRIDE = 256,
        WORD = 8
    };
    size_t size = MIN(a.size, b.size);
    size_t at = 0;
    while (at + STRIDE <= size && memcmp(a.data + at, b.data + at, STRIDE) == 0)
        at += STRIDE;
    while (at + WORD <= size && memcmp(a.data + at, b.data + at, WORD) == 0)
        at += WORD;
    while (at < size && a.data[at] == b.data[at])
        at++;
    return at;
}

/* Keeps the steps that `stack` shares with the previous one, which it then replaces. */
static void keep_shared_steps(fw_folded_stacks *stacks, fw_slice stack)
{
    size_t shared = common_prefix_size(stack, fw_slice_of_buffer(stacks->previous));
    g_string_truncate(stacks->previous, shared);
    g_string_append_len(stacks->previous, stack.data + shared, (gssize)(stack.size - shared));

    /* Whether "; " ends a frame depends on what follows, so only a plain ";" can be relied on. */
    while (stacks->depth > 0) {
        size_t next = stacks->steps[stacks->depth - 1].end + 1;
        if (next < shared && !fw_folded_may_join(stack.data[next]))
            break;
        stacks->depth--;
    }
}

static size_t start_of_step(const fw_folded_stacks *stacks, size_t i)
{
    return i > 0 ? stacks->steps[i - 1].end + 1 : 0;
}

/* A prefix is one step for many, so it is used only where depth cannot be past its limit. */
static void leap_to_prefix(fw_folded_stacks *stacks, fw_slice stack)
{
    size_t shared = start_of_step(stacks, stacks->depth);
    stacks->prefixes.count = 0;
    if (shared > stack.size / 4 || stack.size > FW_MAX_STACK_DEPTH)
        return;

    size_t end = 0;
    fw_node_id node = fw_prefix_cache_find(&stacks->prefixes, stack, &end);
    if (node != FW_ROOT && end >= shared) {
        stacks->steps[0] = (step){.end = (uint32_t)end, .node = node};
        stacks->depth = 1;
        __builtin_prefetch(&stacks->reader->profile->tree.nodes[node + 1]);
    }
}

/* Done for the whole line before any lookup, so that the waits for memory overlap. */
static void split_steps(fw_folded_stacks *stacks, fw_slice stack)
{
    size_t depth = stacks->depth;
    for (size_t at = start_of_step(stacks, depth);
         at < stack.size && depth <= FW_MAX_STACK_DEPTH;) {
        fw_slice text = fw_slice_from(stack, at);
        text.size = fw_folded_frame_size(text);
        at += text.size + 1;
        /* Only as a leaf can "Board_[i]" be a class. */
        fw_fingerprint fingerprint =
            fw_fingerprint_of(text, G_UNLIKELY(at > stack.size) && fw_slice_ends(text, "]"));
        fw_cache_prefetch(stacks->cache, fingerprint);
        stacks->steps[depth++] = (step){.end = (uint32_t)at - 1, .fingerprint = fingerprint};
    }
    stacks->depth = depth;
}

static fw_frame_id learn_frame(fw_folded_stacks *stacks, fw_slice stack, size_t i)
{
    fw_slice text =
        fw_slice_between(stack.data + start_of_step(stacks, i), stack.data + stacks->steps[i].end);
    fw_frame_id frame = fw_folded_frame(stacks->reader, text, stacks->steps[i].end == stack.size);
    fw_cache_add(stacks->cache, stacks->steps[i].fingerprint, frame);
    return frame;
}

bool fw_folded_stacks_is_in_order(const fw_folded_stacks *stacks, fw_slice stack)
{
    return strncmp(stacks->previous->str, stack.data, stack.size) <= 0;
}

fw_node_id fw_folded_stacks_add(fw_folded_stacks *stacks, fw_slice stack)
{
    if (stack.size > FW_MAX_STACK_DEPTH) /* its frames have to be counted one by one */
        stacks->depth = 0;
    keep_shared_steps(stacks, stack);
    leap_to_prefix(stacks, stack);
    size_t shared = stacks->depth;
    split_steps(stacks, stack);

    fw_tree *tree = &stacks->reader->profile->tree;
    fw_node_id node = shared > 0 ? stacks->steps[shared - 1].node : FW_ROOT;
    for (size_t i = shared; i < stacks->depth; i++) {
        fw_frame_id frame = fw_cache_find(stacks->cache, stacks->steps[i].fingerprint);
        if (G_LIKELY(frame != FW_ROOT_FRAME) || (frame = learn_frame(stacks, stack, i)))
            node = fw_tree_child(tree, node, frame);
        stacks->steps[i].node = node;
        fw_prefix_cache_pass(&stacks->prefixes, stacks->steps[i].end, node);
    }
    fw_reader_check_depth(stacks->reader, stacks->depth);
    return fw_profile_leaf(stacks->reader->profile, node);
}
