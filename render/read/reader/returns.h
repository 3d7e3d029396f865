/*
 * Makes a track of calls that are listed as they return, with durations but no clock. Nothing says
 * when a call did its own work, so that is put after the work of its callees.
 */
#pragma once

#include "model/track.h"

typedef struct fw_returns {
    fw_track *track;
    const fw_tree *tree;
    uint32_t *entries; /* per node: the position of the step that entered it, plus 1; 0 if closed */
    GArray *path;      /* fw_node_id: scratch space */
    fw_node_id node;   /* the innermost open call */
    double now;
} fw_returns;

/* Goes on from the end of `track`. The tree must have all its nodes by now. */
fw_returns fw_returns_start(fw_track *track, const fw_tree *tree);
/* Ends the calls that never returned. */
void fw_returns_finish(fw_returns *returns);

/* Steps to the next call to return, entering its callers as needed. Its costs are charged next. */
void fw_returns_reach(fw_returns *returns, fw_node_id node);
/* Charges a count of calls to the moment at which that call began. */
void fw_returns_count(const fw_returns *returns, int column, double calls);
/* Ends it, after `own_time` more. */
void fw_returns_leave(fw_returns *returns, double own_time);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_returns, fw_returns_finish)
