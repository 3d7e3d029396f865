/* Making a profile from another, whose stacks each go to a new place. */
#pragma once

#include "model/profile.h"

typedef struct fw_rebuild {
    const fw_profile *from;
    fw_profile *to;
    fw_frame_id *frames; /* per frame of `from`: its id in `to`, once a node has it */
    fw_node_id *nodes;   /* per node of `from`: where its stack went */
} fw_rebuild;

fw_rebuild fw_rebuild_start(const fw_profile *from);
void fw_rebuild_clear(fw_rebuild *rebuild);

/* The child of `parent`, a node of `to`, for a frame of `from`. */
fw_node_id fw_rebuild_child(fw_rebuild *rebuild, fw_node_id parent, fw_frame_id frame);

/* Moves the weights of `node` to `target`. The stacks that are never moved are dropped. */
void fw_rebuild_move(fw_rebuild *rebuild, fw_node_id node, fw_node_id target);

/* Brings labels, charges and tracks along, and gives up the new profile. */
fw_profile *fw_rebuild_finish(fw_rebuild *rebuild);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_rebuild, fw_rebuild_clear)
