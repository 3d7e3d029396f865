/*
 * The costs of lines, for formats that give them apart from stacks. Once the tree is whole, each
 * node's weight is shared out among variants of its frame.
 */
#pragma once

#include "model/profile.h"

typedef struct fw_line_shares {
    bool is_by_node; /* keys are nodes of the profile's tree, and not frames */
    fw_tree *own;    /* key, then variant. With one column, that serves for all metrics */
    fw_tree *sites;  /* caller, then callee, then the caller's variant: what those calls cost */
} fw_line_shares;

fw_line_shares *fw_line_shares_new(fw_pool *pool, bool is_by_node);

/* `line` is the variant. Both add columns as they are needed. */
void fw_line_shares_add(fw_line_shares *shares, uint32_t key, fw_frame_id line, int column,
                        double cost);
void fw_line_shares_add_site(fw_line_shares *shares, fw_frame_id caller, fw_frame_id callee,
                             fw_frame_id line, double cost);

/*
 * Every stack keeps its weight, and whole weights stay whole. A line gets exactly its cost if the
 * costs of its key add up to that key's weight. The old nodes stay, for the tracks.
 */
void fw_line_shares_apply(fw_line_shares *shares, fw_profile *profile);
