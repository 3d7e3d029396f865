/* The public way to build a profile by hand. Unlike a reader, its caller is not trusted. */
#include "base/error.h"
#include "base/limits.h"
#include "model/profile.h"

#include <math.h>

static void remember(fw_profile *profile, const char *function, const char *mistake)
{
    fw_fail(&profile->error, FW_ERROR_USAGE, "%s: %s", function, mistake);
}

int fw_profile_add_metric(fw_profile *profile, const char *name, fw_unit unit)
{
    g_autofree char *valid = g_utf8_make_valid(name ? name : "", -1);
    int column = fw_profile_find_metric(profile, valid);
    if (!*valid)
        remember(profile, __func__, "a metric needs a name");
    else if (unit > FW_UNIT_BYTES ||
             (column != FW_NO_METRIC && fw_profile_metric(profile, column)->unit != unit))
        remember(profile, __func__, "the unit is unknown, or is not the one this name has");
    else if (column == FW_NO_METRIC)
        column = fw_profile_new_metric(profile, valid, unit, valid, FW_ROLE_WEIGHT);

    g_array_append_val(profile->given_metrics, column);
    return (int)profile->given_metrics->len - 1;
}

fw_frame_id fw_profile_add_frame(fw_profile *profile, const char *name, const char *file, int line,
                                 fw_kind kind)
{
    if (!name || (kind != FW_KIND_UNKNOWN && !*fw_kind_name(kind))) {
        remember(profile, __func__, name ? "the kind is not an fw_kind" : "a frame needs a name");
        return FW_ROOT_FRAME;
    }
    fw_slice cut = fw_slice_head_utf8(fw_slice_of(name), FW_MAX_NAME);
    g_autofree char *valid_name = g_utf8_make_valid(cut.data, (gssize)cut.size);
    g_autofree char *valid_file = g_utf8_make_valid(file ? file : "", -1);
    fw_frame frame = {
        .name = valid_name,
        .file = valid_file,
        .thread = kind == FW_KIND_THREAD ? valid_name : NULL,
        .line = MAX(line, 0),
        .kind = kind,
    };
    return fw_frames_add(&profile->frames, frame);
}

static const char *find_mistake(const fw_profile *profile, const fw_frame_id *stack, size_t depth,
                                const double *weights)
{
    if (profile->given_metrics->len == 0)
        return "call fw_profile_add_metric first";
    if (depth > FW_MAX_STACK_DEPTH)
        return "the stack is past the limit of 100,000 frames";
    for (size_t i = 0; i < depth; i++)
        if (stack[i] == FW_ROOT_FRAME || stack[i] >= fw_frames_count(&profile->frames))
            return "a frame id did not come from fw_profile_add_frame";
    for (unsigned i = 0; i < profile->given_metrics->len; i++)
        if (!isfinite(weights[i]) || weights[i] < 0)
            return "a weight is negative or not finite";
    return NULL;
}

void fw_profile_add_stack(fw_profile *profile, const fw_frame_id *stack, size_t depth,
                          const double *weights)
{
    const char *mistake = find_mistake(profile, stack, depth, weights);
    if (mistake)
        remember(profile, __func__, mistake);
    if (profile->error)
        return;

    /* This stack has no time, and an order of calls that left it out would mislead. */
    if (profile->tracks->len > 0)
        g_ptr_array_set_size(profile->tracks, 0);

    fw_node_id node = FW_ROOT;
    for (size_t i = 0; i < depth; i++)
        node = fw_tree_child(&profile->tree, node, stack[i]);
    node = fw_profile_leaf(profile, node);
    for (unsigned i = 0; i < profile->given_metrics->len; i++) {
        int column = g_array_index(profile->given_metrics, int, i);
        if (column != FW_NO_METRIC) /* an input that was read since lacks it */
            fw_tree_add(&profile->tree, column, node, weights[i]);
    }
}
