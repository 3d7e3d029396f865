/* A call tree that an input gives as an outline: each row at some depth, after its parent. */
#pragma once

#include "read/reader/reader.h"

typedef struct fw_outline {
    fw_reader *reader;
    GArray *path;            /* the last row and those that it is inside */
    fw_node_id node, parent; /* of the last row */
} fw_outline;

fw_outline fw_outline_new(fw_reader *reader);

/*
 * Adds a row under the nearest shallower one before it. FW_ROOT_FRAME makes a row that is no frame,
 * whose weight and children are its parent's. Returns false after a failure.
 */
bool fw_outline_add(fw_outline *outline, size_t depth, fw_frame_id frame);

/* Give the last row its own weight; or one that includes its children's. */
void fw_outline_weigh(const fw_outline *outline, int column, double self);
void fw_outline_weigh_total(const fw_outline *outline, int column, double total);

/* Where rounding has left a row less than its children, takes its own weight as 0. */
void fw_outline_finish(const fw_outline *outline);

/* For a tree that has its leaves next to the root. Turns each stack, but keeps its thread first. */
void fw_outline_turn(fw_reader *reader);
