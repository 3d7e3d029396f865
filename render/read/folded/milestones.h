/*
 * Shortcuts into the tree for unsorted input, where a line shares its start with some earlier line
 * but not with the last. A milestone is a line's start, up to the end of a frame every few hundred
 * bytes; one lookup of it takes the place of splitting, hashing and walking all those frames.
 */
#pragma once

#include "model/tree.h"
#include "read/memo.h"

typedef struct fw_milestone {
    size_t end; /* the offset of a ";" */
    fw_print print;
} fw_milestone;

typedef struct fw_milestones {
    fw_memo nodes;
    fw_milestone line[32]; /* those of the current line */
    size_t next, count;    /* the ones from `next` on are not yet known */
} fw_milestones;

/* The node of the furthest known milestone of `stack`, and its end; FW_ROOT if there is none. */
fw_node_id fw_milestones_find(fw_milestones *milestones, fw_slice stack, size_t *end);

/* To be told the node of each further frame of that stack. */
static inline void fw_milestones_pass(fw_milestones *milestones, size_t end, fw_node_id node)
{
    while (milestones->next < milestones->count && milestones->line[milestones->next].end <= end) {
        const fw_milestone *passed = &milestones->line[milestones->next++];
        if (passed->end == end)
            fw_memo_add(&milestones->nodes, passed->print, node);
    }
}
