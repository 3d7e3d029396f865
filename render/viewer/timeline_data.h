/* When each weight arose, for a page's strip; types.js describes it as `PackedTimeline`. */
#pragma once

#include "model/profile.h"

#include <jansson.h>

/*
 * `columns` (int) are the page's metrics. `slots` has, for each node, twice its position in the
 * page's tree; or, if it is left out, one more than that of its nearest caller that is not. Past
 * `budget` samples, those that are near in time are joined; 0 is no limit. NULL if the first metric
 * has no time.
 */
json_t *fw_timeline_to_json(const fw_profile *profile, const GArray *columns, const uint32_t *slots,
                            int budget);
