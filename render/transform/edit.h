/*
 * Changes to a profile, collected and then made in one pass. The tree is copied once however many
 * transforms there are, and not at all if none of them changed anything.
 */
#pragma once

#include "model/profile.h"

typedef enum fw_fate {
    FW_KEPT,
    FW_DROPPED, /* the stack that ends here goes; the node stays if a kept one passes through it */
    FW_SKIPPED, /* the same, but the node goes in any case, and its callees move up */
} fw_fate;

typedef struct fw_edit {
    fw_pool *pool;
    const fw_profile *profile;
    int column;                /* the metric in use */
    int other_side;            /* of a diff; else FW_NO_METRIC */
    fw_frame *frames;          /* what each frame becomes. Frames made equal merge */
    const char **former_names; /* per frame, before a diff matched them; else NULL */
    bool *hidden;              /* per frame: its callees and self weight go to its caller */
    uint32_t frame_count;
    uint8_t *fates;           /* fw_fate, per node */
    const char **track_names; /* what the name of each track becomes */
    GStringChunk *texts;      /* for new names */
    bool changed;
    bool drops_charges;
} fw_edit;

fw_edit fw_edit_start(fw_pool *pool, const fw_profile *profile, int column);

void fw_edit_replace(fw_edit *edit, fw_frame_id id, fw_frame frame);
void fw_edit_hide(fw_edit *edit, fw_frame_id id);
void fw_edit_rename_track(fw_edit *edit, unsigned track, const char *name);
void fw_edit_set_fate(fw_edit *edit, fw_node_id node, fw_fate fate);

/* The edited profile, or NULL if it would equal the original. */
fw_profile *fw_edit_apply(const fw_edit *edit);
