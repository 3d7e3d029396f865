/* What a diff found: the functions where its changes arose, and the sentence that says so. */
#pragma once

#include "layout/graph.h"

/* Sets the graph's `finding` and its diff's `origins`, and adds a pin for each origin. */
bool fw_find_changes(fw_graph *graph, const fw_judgement *judgement, fw_error **error);
