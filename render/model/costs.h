/* What each function costs. The caller frees every array that is returned. */
#pragma once

#include "base/pattern.h"
#include "model/profile.h"

typedef struct fw_cost {
    double self;
    double total; /* of the stacks that contain the function, so recursion counts once */
} fw_cost;

/*
 * `keys` gives each frame the frame that stands for its function. Returns a cost per frame, which
 * is zero for a frame that is no key.
 */
fw_cost *fw_costs_of_weights(const fw_profile *profile, const double *weights,
                             const fw_frame_id *keys);

static inline fw_cost *fw_costs(const fw_profile *profile, int column, const fw_frame_id *keys)
{
    return fw_costs_of_weights(profile, profile->tree.self[column], keys);
}

/* The same, of the weight whose calls were counted. All NAN if the column has only other weight. */
fw_cost *fw_counted_costs(const fw_profile *profile, int column, const fw_frame_id *keys);

/*
 * Keys for fw_costs(): one per function or, with `by_state`, per function and state. Of several
 * frames, the one with the most self weight in `column` stands for all.
 */
fw_frame_id *fw_function_keys(const fw_profile *profile, int column, bool by_state);

/* The self weight of each frame, in the nodes of `mask` or, for NULL, in all. */
double *fw_frame_self_weights(const fw_profile *profile, int column, const bool *mask);

/* For each node, whether its stack has a frame whose flag is set; or a frame of `function`. */
bool *fw_nodes_with_any(const fw_tree *tree, const bool *flags);
bool *fw_nodes_under(const fw_profile *profile, fw_frame_id function);

/* Sets the flag of each frame whose name matches. Errors are as for fw_pattern_matches(). */
void fw_flag_matches(const fw_profile *profile, const fw_pattern *pattern, bool *flags,
                     fw_error **failure);

/* The weight of the stacks that have a frame whose flag is set. */
double fw_weight_with_any(const fw_tree *tree, int column, const bool *flags);

/* By `weights`, which are per frame, and then by name. FW_ROOT_FRAME if none has any. */
fw_frame_id fw_heaviest_frame(const fw_frames *frames, const double *weights);
