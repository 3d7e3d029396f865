/* The order of a folded file's lines, as one track on which each lasts for its count. */
#pragma once

#include "read/reader/reader.h"

typedef struct fw_folded_order {
    fw_track *track; /* NULL unless it is needed: most files are sorted, and tell nothing of time */
    int columns[2];  /* after and before; the second may be FW_NO_METRIC */
    int in_use;      /* which of the two gives the lengths */
    fw_spread spread;

    /* The run of lines with one stack that is not yet on the track. */
    fw_node_id node;
    double start, weights[2];
} fw_folded_order;

fw_folded_order fw_folded_order_start(fw_reader *reader, int after, int before);
void fw_folded_order_add(fw_folded_order *order, fw_node_id node, double after, double before);
void fw_folded_order_finish(fw_folded_order *order);
