/*
 * What the picture of a diff needs beyond a profile's. Widths are those of the shown side; the
 * stacks that only the other side has are "absent", and get a panel beside the graph.
 */
#pragma once

#include "judge/bars.h"
#include "layout/palette.h"
#include "layout/spans.h"

typedef struct fw_diff {
    const fw_comparison *comparison;
    fw_bars *bars;
    bool is_reversed;
    fw_figures selves, totals;
    int8_t *origins; /* per frame: 1 if growth arose in its function, -1 if a fall did, or 0 */
    double *absent_selves, *absent_totals; /* per node, scaled to the shown side */
} fw_diff;

/* `totals` are those of the shown side, and borrowed. */
fw_diff *fw_diff_new(fw_pool *pool, const fw_selection *selection, const fw_judgement *judgement,
                     bool is_reversed, const double *totals);

/* The self weight of a function on both sides. `profile` is the selection's. */
fw_change fw_diff_self_change(const fw_diff *diff, const fw_profile *profile, fw_frame_id function);

/* A box's own fall, a fall in its callees, noise, growth in its callees, and its own growth. */
#define FW_CHANGE_LEVELS 5
#define FW_LEVEL_UNCHANGED (FW_CHANGE_LEVELS / 2)

/* viewer/web/core/change.js mirrors these two. The first is 1, -1, or 0 within noise. */
int fw_change_direction(const fw_diff *diff, const fw_span *span);
int fw_change_level(const fw_diff *diff, const fw_span *span);
/* The colour of a level, and its words in the legend. `diff` may be NULL. */
fw_legend_entry fw_change_entry(const fw_diff *diff, int level);

/* "removed"; but "new" under --negate. */
const char *fw_absent_word(const fw_comparison *comparison);
