/*
 * The call tree of a diff with only its failing functions left in. It is mostly far smaller than
 * the whole, so blame can afford to add it up many times. Suspects are numbered from 1.
 */
#pragma once

#include "judge/judgement.h"

/* Stands for all stacks wherever a suspect is expected. */
#define FW_NO_SUSPECT 0

typedef struct fw_suspect {
    fw_frame_id function;
    uint32_t depth; /* of its deepest call, counted in suspects */
} fw_suspect;

typedef struct fw_suspects {
    GArray *list;  /* fw_suspect */
    fw_tree *tree; /* whose frames are suspects, and whose columns are the figures of a tally */
    fw_node_id *outer_calls; /* for each node, its nearest ancestor of that suspect, or FW_ROOT */
} fw_suspects;

fw_suspects *fw_suspects_new(fw_pool *pool, const fw_judgement *judgement);

static inline fw_suspect *fw_suspect_at(const fw_suspects *suspects, uint32_t suspect)
{
    return &g_array_index(suspects->list, fw_suspect, suspect);
}

/*
 * A tally for each suspect, of the stacks where it is below the innermost call of `caller`: so in
 * a;b;a the work is a's own. The caller frees the array.
 */
double *fw_suspects_below(const fw_suspects *suspects, uint32_t caller);

/* Fills one tally, of the stacks where any suspect whose flag is set is below that call. */
void fw_suspects_any_below(const fw_suspects *suspects, uint32_t caller, const bool *flags,
                           double *tally);

/* Takes out the weight of the stacks that hold `suspect`. */
void fw_suspects_drop(fw_suspects *suspects, uint32_t suspect);
