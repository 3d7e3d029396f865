/* What the viewer is told about a diff; types.js describes it as `PackedDiff`. */
#pragma once

#include "layout/scene.h"

#include <jansson.h>

enum {
    FW_MOST_FIGURES = 2 * FW_SIDES
};

/* Both weights and then, if they were counted, both numbers of samples. Returns how many. */
size_t fw_change_to_figures(const fw_comparison *comparison, fw_change change, double *figures);

/* The columns of the selection's tree that hold those. */
size_t fw_figure_columns(const fw_comparison *comparison, int *columns);

/* Its `levels` and `hatch`. `diff` is NULL for one that the script makes itself. */
json_t *fw_change_colours_to_json(const fw_diff *diff);

json_t *fw_diff_to_json(const fw_scene *scene, const fw_graph *graph);
