/* Accounts of what the tracks' steps and samples have added to the tree. */
#pragma once

#include "model/profile.h"

bool fw_track_has_weight(const fw_track *track, int column);

/* Whether all weight in `column` has been charged, each part to its own node. */
bool fw_sample_weights_cover(const fw_profile *profile, int column);

/*
 * Takes the weight outside `range` off a column that is covered, and returns how much that was.
 * What two adjoining ranges keep adds up to what their union keeps.
 */
double fw_sample_weights_cut(fw_profile *profile, int column, fw_range range);

/* Keeps what lies within `range` as the profile's charges. `length` is the recording's. */
void fw_sample_weights_keep(fw_profile *profile, fw_range range, double length);
