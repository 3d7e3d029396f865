/* Turns what a reader has put on its tracks into the steps that outputs use. */
#pragma once

#include "read/reader.h"

/*
 * Keeps the tracks and samples that have weight in `column`, the metric in use. A sample lasts
 * until the next one of its thread, unless that is so far off that the thread must have paused.
 */
void fw_timeline_settle(fw_reader *reader, int column);
