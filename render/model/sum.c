#include "model/sum.h"

#include "base/error.h"
#include "base/options.h"

static int find_namesake(const fw_profile *profile, const fw_metric *metric)
{
    int column = fw_profile_find_metric(profile, metric->name);
    if (column != FW_NO_METRIC && fw_metric_agrees(metric, fw_profile_metric(profile, column)))
        return column;
    return FW_NO_METRIC;
}

static bool disagree(const fw_metric *earlier, const fw_metric *later, fw_error **error)
{
    return fw_fail(
        error, FW_ERROR_INPUT,
        "its metric '%s' is in %s, which cannot be added to the %s of '%s' read before it; "
        "choose a --metric that all inputs have, or give the --unit of a folded file",
        later->name, fw_metric_unit_word(later), fw_metric_unit_word(earlier), earlier->name);
}

/* Whether a metric's name means the same in both. Any format may have been converted to pprof. */
static bool are_akin(const fw_profile *a, const fw_profile *b)
{
    return g_str_equal(a->format, b->format) || g_str_equal(a->format, "pprof") ||
           g_str_equal(b->format, "pprof");
}

/* Sets `sources[column of sum]` to a column of `part`, or to FW_NO_METRIC if it has none. */
static bool match_metrics(fw_profile *sum, const fw_profile *part, const char *name, int *sources,
                          fw_error **error)
{
    int ours = 0;
    int theirs = 0;
    if (!fw_profile_choose_metric(sum, name, &ours, error) ||
        !fw_profile_choose_metric(part, name, &theirs, error))
        return false;

    for (int column = 0; column < fw_profile_metric_count(sum); column++)
        sources[column] = find_namesake(part, fw_profile_metric(sum, column));
    /* Either's default will do if both have it. Otherwise default meets default. */
    int shared = find_namesake(sum, fw_profile_metric(part, theirs));
    if (are_akin(sum, part) && sources[ours] != FW_NO_METRIC)
        return true;
    if (are_akin(sum, part) && !name && shared != FW_NO_METRIC) {
        sum->default_metric = shared;
        return true;
    }
    if (!fw_metric_agrees(fw_profile_metric(sum, ours), fw_profile_metric(part, theirs)))
        return disagree(fw_profile_metric(sum, ours), fw_profile_metric(part, theirs), error);
    sources[ours] = theirs;
    return true;
}

/* A sum is named after all that went into it, as in "wall+cpu", and can do only what each could. */
static void join_metric(fw_profile *sum, fw_metric *ours, const fw_metric *theirs,
                        const int *sources)
{
    g_auto(GStrv) names = g_strsplit(ours->name, "+", -1);
    if (!g_str_equal(ours->name, theirs->name) &&
        !g_strv_contains((const char **)names, theirs->name)) {
        g_autofree char *name = g_strconcat(ours->name, "+", theirs->name, NULL);
        ours->name = fw_profile_keep(sum, name);
    }
    if (ours->role != theirs->role)
        ours->role = ours->role == FW_ROLE_SIGNED || theirs->role == FW_ROLE_SIGNED
                         ? FW_ROLE_SIGNED
                         : FW_ROLE_WEIGHT;
    for (int i = 0; i < FW_COMPANION_COUNT; i++)
        if (ours->companions[i] != FW_NO_METRIC &&
            sources[ours->companions[i]] != theirs->companions[i])
            ours->companions[i] = FW_NO_METRIC;
    for (int i = 0; i < FW_UNREAD_COUNT; i++)
        ours->unread[i] += theirs->unread[i];
}

/* An input that has nothing in the metric in use, as in an empty range, needs no tracks. */
static bool lacks_order(const fw_profile *profile, int column)
{
    for (fw_node_id node = 1; profile->tracks->len == 0 && node < profile->tree.count; node++)
        if (profile->tree.self[column][node] != 0)
            return true;
    return false;
}

fw_node_id *fw_profile_graft(fw_profile *sum, const fw_profile *part)
{
    g_autofree fw_frame_id *frames = fw_frames_add_all(&sum->frames, &part->frames);
    bool is_copy = sum->tree.count == 1;
    for (fw_frame_id id = 1; id < fw_frames_count(&part->frames); id++)
        is_copy &= frames[id] == id;
    if (is_copy)
        fw_tree_copy_nodes(&sum->tree, &part->tree);

    fw_node_id *nodes = g_new0(fw_node_id, part->tree.count);
    for (fw_node_id id = 1; id < part->tree.count; id++) {
        fw_node node = part->tree.nodes[id];
        nodes[id] =
            is_copy ? id : fw_tree_child(&sum->tree, nodes[node.parent], frames[node.frame]);
    }
    return nodes;
}

static void add_stacks(fw_profile *sum, const fw_profile *part, const int *sources, int in_use)
{
    bool has_order = !lacks_order(sum, in_use) && !lacks_order(part, sources[in_use]);
    g_autofree fw_node_id *nodes = fw_profile_graft(sum, part);
    for (int column = 0; column < sum->tree.columns; column++)
        for (fw_node_id id = 1; sources[column] != FW_NO_METRIC && id < part->tree.count; id++)
            fw_tree_add(&sum->tree, column, nodes[id], part->tree.self[sources[column]][id]);

    /* Like a metric, an order of calls that leaves out some inputs would mislead. */
    if (has_order)
        fw_tracks_carry(sum->tracks, part->tracks, nodes, NULL);
    else
        g_ptr_array_set_size(sum->tracks, 0);
}

void fw_profile_describe_like(fw_profile *sum, const fw_profile *part)
{
    if (!g_str_equal(sum->format, part->format))
        sum->format = "mixed";
    sum->is_read_in_part |= part->is_read_in_part;
    if (!*sum->caveat)
        sum->caveat = fw_profile_keep(sum, part->caveat);
    if (!sum->recording.is_cut || (part->recording.unit == sum->recording.unit &&
                                   part->recording.length > sum->recording.length))
        sum->recording = part->recording;
    fw_profile_note_labels_of(sum, part);
}

static bool add_part(fw_profile *sum, const fw_profile *part, const char *metric, int max_nodes,
                     fw_error **error)
{
    if (sum->metrics->len == 0)
        return fw_fail(error, FW_ERROR_USAGE,
                       "add a metric to a profile that is built by hand before reading into it");
    g_autofree int *sources = g_new0(int, fw_profile_metric_count(sum));
    int in_use = 0;
    if (!fw_profile_check_size(sum, max_nodes, error) ||
        !match_metrics(sum, part, metric, sources, error) ||
        !fw_profile_choose_metric(sum, metric, &in_use, error))
        return false;

    add_stacks(sum, part, sources, in_use);
    fw_profile_describe_like(sum, part);
    sum->inputs += part->inputs;
    for (int column = 0; column < fw_profile_metric_count(sum); column++)
        if (sources[column] != FW_NO_METRIC)
            join_metric(sum, fw_profile_metric(sum, column),
                        fw_profile_metric(part, sources[column]), sources);
    for (int column = fw_profile_metric_count(sum); column-- > 0;)
        if (sources[column] == FW_NO_METRIC)
            fw_profile_drop_metric(sum, column);
    return true;
}

static bool is_blank(const fw_profile *profile)
{
    return profile->metrics->len == 0 && fw_frames_count(&profile->frames) == 1 && !profile->error;
}

bool fw_profile_absorb(fw_profile *sum, fw_profile *part, const char *metric, int max_nodes,
                       fw_error **error)
{
    if (!is_blank(sum))
        return add_part(sum, part, metric, max_nodes, error);
    fw_profile blank = *sum;
    *sum = *part;
    *part = blank;
    return true;
}

fw_profile *fw_profile_copy(const fw_profile *profile)
{
    fw_profile *copy = fw_profile_new_like(profile);
    g_autofree int *sources = g_new0(int, fw_profile_metric_count(profile));
    for (int column = 0; column < fw_profile_metric_count(profile); column++)
        sources[column] = column;
    add_stacks(copy, profile, sources, profile->default_metric);
    return copy;
}

bool fw_profiles_mix_pairs(const fw_profile *sum, const fw_profile *part)
{
    return sum->metrics->len > 0 && fw_profile_is_diff(sum, NULL) != fw_profile_is_diff(part, NULL);
}

bool fw_profile_add_profile(fw_profile *profile, const fw_profile *other, const fw_options *options,
                            fw_error **error)
{
    options = fw_options_or_defaults(options);
    if (!fw_error_forward(other->error, error))
        return false;
    if (other->metrics->len == 0)
        return true;
    if (fw_profiles_mix_pairs(profile, other) &&
        !fw_options_warn(options, FW_MIXED_PAIRS_WARNING, error))
        return false;
    if (!is_blank(profile) && profile != other)
        return add_part(profile, other, options->metric, options->max_nodes, error);
    g_autoptr(fw_profile) copy = fw_profile_copy(other);
    return fw_profile_absorb(profile, copy, options->metric, options->max_nodes, error);
}
