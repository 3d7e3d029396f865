/*
 * Shortcuts into the tree for unsorted input, where a line shares its start with some earlier line
 * but not with the last. A prefix is a line's start, up to the end of a frame every few hundred
 * bytes; one lookup of it takes the place of splitting, hashing and walking all those frames.
 */
#pragma once

#include "model/tree.h"
#include "read/syntax/cache.h"

typedef struct fw_prefix {
    size_t end; /* the offset of a ";" */
    fw_fingerprint fingerprint;
} fw_prefix;

typedef struct fw_prefix_cache {
    fw_cache *nodes;
    fw_prefix line[32]; /* those of the current line */
    size_t next, count; /* the ones from `next` on are not yet known */
} fw_prefix_cache;

/* The node of the furthest known prefix of `stack`, and its end; FW_ROOT if there is none. */
fw_node_id fw_prefix_cache_find(fw_prefix_cache *prefixes, fw_slice stack, size_t *end);

/* To be told the node of each further frame of that stack. */
static inline void fw_prefix_cache_pass(fw_prefix_cache *prefixes, size_t end, fw_node_id node)
{
    while (prefixes->next < prefixes->count && prefixes->line[prefixes->next].end <= end) {
        const fw_prefix *passed = &prefixes->line[prefixes->next++];
        if (passed->end == end)
            fw_cache_add(prefixes->nodes, passed->fingerprint, node);
    }
}
