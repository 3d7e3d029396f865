/* Turns what a reader has put on its tracks into the steps that outputs use. */
#pragma once

#include "read/reader.h"

/*
 * Keeps the tracks and samples that have weight in `column`, the metric in use. A sample lasts
 * until the next one of its thread, unless that is so far off that the thread must have paused.
 * No track is kept unless their charges add up to that column, since a part would mislead.
 *
 * Times then count from the input's earliest in any metric, so that they name the same moments
 * whichever is in use. --from and --to are applied, which may drop other columns.
 */
void fw_timeline_settle(fw_reader *reader, int column);
