/* From the samples that a reader has put on its tracks to the steps that outputs use. */
#pragma once

#include "model/profile.h"

/*
 * Leaves the tracks that are on the clock of `column`, the metric in use, and counts times from the
 * earliest in any metric, so that they name the same moments whichever is in use. Returns whether
 * the tracks hold all of that column's weight. If not they must be dropped: a part would mislead.
 */
bool fw_timeline_align(fw_profile *profile, int column);

/* To the end of the last step or sample. */
double fw_timeline_length(const GPtrArray *tracks);

/*
 * Makes steps of the samples that have weight in `column`, and frees the samples. A sample lasts
 * until the next of its thread, unless that is so far off that the thread must have paused.
 */
void fw_timeline_make_steps(GPtrArray *tracks, int column);
