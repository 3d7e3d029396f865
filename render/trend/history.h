/*
 * A history: builds in order. Their stacks share one tree, and each keeps only its weights, so that
 * hundreds take little more memory than one.
 */
#pragma once

#include "judge/settings.h"
#include "model/costs.h"
#include "model/settings.h"
#include "transform/selection.h"

typedef struct fw_function_cost {
    fw_frame_id function; /* among the history's `functions` */
    fw_cost cost;
} fw_function_cost;

/* Its figures are means of its runs, weighed as a check weighs them. */
typedef struct fw_build {
    const char *name; /* printable */
    GArray *runs;     /* none for a gap */
    GArray *costs;    /* fw_function_cost, of all but the lightest; a function may recur */
    double total;
    double recorded; /* the total as it was measured, idle time included */
    double samples;  /* of all runs; 0 if they are not counted */
} fw_build;

struct fw_history {
    fw_pool *pool;
    fw_select_settings select;
    fw_judge_settings judge;
    fw_merge_settings merge;
    fw_profile *stacks; /* without weights */
    fw_profile *first;  /* the first run, whose metric the others must have; or NULL */
    fw_metric metric;
    fw_frames functions; /* each as fw_history_function() has it */
    GArray *builds;      /* fw_build */
};

/* Borrows the strings and patterns of the settings. */
fw_history *fw_history_of(const fw_select_settings *select, const fw_judge_settings *judge,
                          const fw_merge_settings *merge);

/* The id that a frame has in every build, though it moves in its file; or FW_ROOT_FRAME. */
fw_frame_id fw_history_function(const fw_history *history, const fw_frame *frame);

/* Appends the build's runs to `runs`, as new profiles. */
void fw_history_restore(const fw_history *history, const fw_build *build, GPtrArray *runs);

static inline const fw_build *fw_history_build(const fw_history *history, unsigned index)
{
    return &g_array_index(history->builds, fw_build, index);
}
