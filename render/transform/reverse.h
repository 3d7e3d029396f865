/* Stacks turned upside down, for a chart. Other views walk towards callers instead, at no cost. */
#pragma once

#include "model/profile.h"

/*
 * A profile like this one, in which each stack that has weight or is on a track runs from its leaf
 * to its outermost caller. A thread's frame stays at the root. The tree can grow to the square of
 * the original's size, so this fails past `max_nodes`.
 */
fw_profile *fw_reverse_tracks(const fw_profile *profile, int max_nodes, fw_error **error);
