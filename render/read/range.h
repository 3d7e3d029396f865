/* --from and --to. They apply while reading, since only then do tracks have their charges. */
#pragma once

#include "read/charges.h"
#include "read/reader.h"

/*
 * What the options mean for the profile's `recording`. A limit at or past its end is infinite, so
 * that the last instant belongs to the last range. False after logging a failure.
 */
bool fw_range_resolve(fw_reader *reader, fw_range *range);

/* Logs that `column`, the metric in use, has no time to select by. */
void fw_range_refuse(fw_reader *reader, int column);

/* Cuts each metric to the range, and notes the rest as unread. */
void fw_range_cut_weights(fw_profile *profile, fw_range range);

/* Leaves the steps within the range, and one at each of its ends. Times stay as they are. */
void fw_range_clip_tracks(fw_profile *profile, fw_range range);

/* Takes out the nodes and frames that no weight and no track has any use for. */
void fw_range_prune(fw_profile *profile);
