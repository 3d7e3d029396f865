#pragma once

#include "read/callgrind/graph.h"

/*
 * Estimates the profile's tree from a graph whose functions have frames. Each function's own cost
 * comes out exact, and whole costs stay whole. Sets the caveat if the paths are not certain.
 */
void fw_callgrind_unfold(fw_reader *reader, const fw_callgrind_graph *graph);
