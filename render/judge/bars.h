/*
 * A judgement, boiled down to what a picture needs to rule on any of its boxes. A box is a part of
 * a function, and must clear that function's bar; or it goes along with a real change of the whole
 * function. viewer/web/core/change.js mirrors this.
 */
#pragma once

#include "judge/judgement.h"

typedef struct fw_bar {
    int hundredths; /* of the least score that is beyond noise */
    int direction;  /* of the function, as in fw_ruling */
} fw_bar;

typedef struct fw_frame_bars {
    fw_bar total, self;
} fw_frame_bars;

typedef struct fw_bars {
    const fw_comparison *comparison;
    bool knows_noise;
    double least_ratio; /* that counts as a change if not */
    fw_counting counting;
    fw_frame_bars of_frames[];
} fw_bars;

/* Borrows `comparison`, which is that of the diff, but not `judgement`. */
fw_bars *fw_bars_new(fw_pool *pool, const fw_judgement *judgement, const fw_comparison *comparison);

/* `change` is as it was measured, and is of self weight if `is_self`. */
bool fw_clears_bar(const fw_bars *bars, fw_change change, fw_frame_id frame, bool is_self);
