/* When each part of a tree's weight arose. It is kept for the viewer, which filters by time. */
#pragma once

#include "model/track.h"

/* From `from` up to, but without, `to`. Either may be infinite. */
typedef struct fw_range {
    double from, to;
} fw_range;

typedef struct fw_charge {
    double time, duration;
    double weight;
    fw_node_id node;
    int16_t column;
    uint8_t spread; /* fw_spread */
} fw_charge;

typedef struct fw_charges {
    GArray *list; /* fw_charge, in any order. It may lack some of a column's weight */
    fw_unit unit;
    fw_range extent;
    bool is_serial; /* as a track may be */
} fw_charges;

/* The part of its weight that arose before `time`. viewer/web/core/timeline.js mirrors it. */
double fw_charge_before(fw_charge charge, double time);

/* What is left of it within `range`, such that a later range cuts it as it would cut the whole. */
fw_charge fw_charge_within(fw_charge charge, fw_range range);

/*
 * Adds `from` to `to` with `nodes[node]` and `columns[column]` in place of each, unless the two
 * have different clocks. Those that get FW_ROOT or a negative column go. Either may be NULL.
 */
void fw_charges_carry(fw_charges *to, const fw_charges *from, const fw_node_id *nodes,
                      const int *columns);

/* Whether they hold all of that column's weight, each part at its own node. */
bool fw_charges_cover(const fw_charges *charges, const fw_tree *tree, int column);

/* Whether `weights`, which are per node, are those of the column but for rounding. */
bool fw_tree_agrees(const fw_tree *tree, int column, const double *weights);
