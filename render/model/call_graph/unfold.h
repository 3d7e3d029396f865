/* From a call graph to a call tree. */
#pragma once

#include "model/call_graph/graph.h"
#include "model/profile.h"

/*
 * Estimates the profile's tree, and returns the depth of its deepest stack. Each function's own
 * cost comes out exact, and whole costs stay whole. Sets the caveat if the paths are not certain.
 */
uint32_t fw_call_graph_unfold(const fw_call_graph *graph, fw_profile *profile);
