/* Finds what a graph points at. viewer/web/core/pins.js finds the hot spots of a zoom alike. */
#pragma once

#include "layout/graph.h"

/* Appends to the graph's `pins`, which in a diff has its changes already. */
bool fw_find_pins(fw_graph *graph, fw_error **error);
