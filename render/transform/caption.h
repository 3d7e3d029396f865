/* A selection in words, for the head of a picture or a report. The caller frees the results. */
#pragma once

#include "transform/selection.h"

/* As fw_profile_title(); of a diff, "old.folded to new.folded". */
char *fw_caption_title(const fw_selection *selection);

/*
 * How much there is, of what, and all that was taken out: "314.63 ms in 157 samples · cpu-clock",
 * or "30 of 420 samples: 220 on other threads, 170 idle", or "100 to 60 samples (-40%)".
 */
char *fw_caption_totals(const fw_selection *selection);
