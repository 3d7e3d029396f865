#include "model/sum.h"

#include "base/error.h"
#include "base/limits.h"
#include "model/pairing.h"

/* The column of `part` that goes into `column`, or FW_NO_METRIC. */
static int source_of(const fw_profile *part, const int *partners, int column)
{
    for (int theirs = 0; theirs < fw_profile_metric_count(part); theirs++)
        if (partners[theirs] == column)
            return theirs;
    return FW_NO_METRIC;
}

/* Counts of samples and of calls only serve other metrics, so they are no news unless listed. */
static void list_partial(GString *list, const fw_profile *profile, int column,
                         const fw_merge_settings *settings)
{
    const fw_metric *metric = fw_profile_metric(profile, column);
    bool serves_others = metric->role == FW_ROLE_CALLS || fw_profile_is_companion(profile, column);
    if (settings->all_metrics || (!settings->metric && !serves_others))
        g_string_append_printf(list, "%s'%s'", list->len ? ", " : "", metric->name);
}

/* A metric is named once, when it is first found that some input lacks it. */
static void note_partial_metrics(const fw_profile *sum, const fw_profile *part,
                                 const fw_pairing *pairing, const fw_merge_settings *settings)
{
    g_autoptr(GString) note = g_string_new(NULL);
    for (int ours = 0; ours < fw_profile_metric_count(sum); ours++)
        if (source_of(part, pairing->partners, ours) == FW_NO_METRIC &&
            !fw_profile_metric(sum, ours)->is_partial)
            list_partial(note, sum, ours, settings);
    for (int theirs = 0; theirs < fw_profile_metric_count(part); theirs++)
        if (pairing->partners[theirs] == FW_NO_METRIC)
            list_partial(note, part, theirs, settings);
    if (note->len > 0)
        g_string_prepend(note, "only some inputs have ");

    bool changes_default = pairing->ours != sum->default_metric ||
                           (note->len > 0 && pairing->theirs != part->default_metric);
    if (!settings->metric && pairing->theirs != FW_NO_METRIC && changes_default)
        g_string_append_printf(note, "%susing '%s', which all inputs have", note->len ? "; " : "",
                               fw_profile_metric(sum, pairing->ours)->name);
    if (note->len > 0)
        fw_note(&settings->messages, note->str);
}

/* Gives each metric of `part` that has no partner a new column. */
static void add_columns(fw_profile *sum, const fw_profile *part, int *partners)
{
    for (int theirs = 0; theirs < fw_profile_metric_count(part); theirs++) {
        if (partners[theirs] != FW_NO_METRIC)
            continue;
        fw_metric metric = *fw_profile_metric(part, theirs);
        g_autofree char *name = fw_pairing_free_name(sum, &metric);
        if (!g_str_equal(name, metric.name) && metric.spelling.type)
            metric.spelling.type = name;
        metric.name = name;
        metric.is_partial = true;
        partners[theirs] = fw_profile_copy_metric(sum, &metric);
    }
}

/* A general name gives way to one that says what is measured, or that the user asked for. */
static void join_names(fw_profile *sum, fw_metric *ours, const fw_metric *theirs,
                       const char *asked_for)
{
    bool is_asked_for = asked_for && g_str_equal(theirs->name, asked_for);
    bool says_more = !asked_for && fw_metric_is_general(ours) && !fw_metric_is_general(theirs);
    bool is_renamed = (is_asked_for || says_more) && !g_str_equal(ours->name, theirs->name);
    if (is_renamed) {
        g_autofree char *name = fw_pairing_free_name(sum, theirs);
        ours->name = fw_profile_keep(sum, name);
    }
    if (is_renamed || !g_str_equal(fw_metric_spelling(ours).unit, fw_metric_spelling(theirs).unit))
        ours->spelling = (fw_spelling){0};
}

/* A sum can do only what each of its parts could. */
static void join_metric(fw_metric *ours, const fw_metric *theirs, const int *partners)
{
    if (ours->role != theirs->role)
        ours->role = ours->role == FW_ROLE_SIGNED || theirs->role == FW_ROLE_SIGNED
                         ? FW_ROLE_SIGNED
                         : FW_ROLE_WEIGHT;
    for (int i = 0; i < FW_COMPANION_COUNT; i++) {
        int joined =
            theirs->companions[i] == FW_NO_METRIC ? FW_NO_METRIC : partners[theirs->companions[i]];
        if (i == FW_COMPANION_UNCOUNTED) /* whichever lacks it has none of that weight */
            ours->companions[i] = joined != FW_NO_METRIC ? joined : ours->companions[i];
        else if (joined != ours->companions[i])
            ours->companions[i] = FW_NO_METRIC;
    }
    if (ours->runs != theirs->runs ||
        (ours->runs && partners[theirs->first_run] != ours->first_run))
        ours->runs = 0;
    for (int i = 0; i < FW_UNREAD_COUNT; i++)
        ours->unread[i] += theirs->unread[i];
    ours->interval = fw_intervals_agree(ours->interval, theirs->interval)
                         ? MIN(ours->interval, theirs->interval)
                         : 0;
    ours->is_partial |= theirs->is_partial;
    ours->is_difference |= theirs->is_difference;
}

/* A metric that only `sum` has keeps the companions to which `part` adds nothing. */
static void leave_metric(fw_metric *ours, const fw_profile *part, const int *partners)
{
    ours->is_partial = true;
    ours->runs = 0;
    for (int i = 0; i < FW_COMPANION_COUNT; i++)
        if (source_of(part, partners, ours->companions[i]) != FW_NO_METRIC)
            ours->companions[i] = FW_NO_METRIC;
}

/* One that only `part` has keeps the companions that are as new as itself. */
static void adopt_metric(fw_metric *added, const int *partners, int first_new)
{
    added->runs = 0;
    for (int i = 0; i < FW_COMPANION_COUNT; i++) {
        int theirs = added->companions[i];
        bool is_new = theirs != FW_NO_METRIC && partners[theirs] >= first_new;
        added->companions[i] = is_new ? partners[theirs] : FW_NO_METRIC;
    }
}

static void join_metrics(fw_profile *sum, const fw_profile *part, int *partners,
                         const char *asked_for)
{
    int first_new = fw_profile_metric_count(sum);
    for (int column = 0; column < first_new; column++) {
        int source = source_of(part, partners, column);
        if (source != FW_NO_METRIC)
            join_names(sum, fw_profile_metric(sum, column), fw_profile_metric(part, source),
                       asked_for);
    }
    add_columns(sum, part, partners);
    for (int column = 0; column < fw_profile_metric_count(sum); column++) {
        fw_metric *metric = fw_profile_metric(sum, column);
        int source = source_of(part, partners, column);
        if (column >= first_new)
            adopt_metric(metric, partners, first_new);
        else if (source == FW_NO_METRIC)
            leave_metric(metric, part, partners);
        else
            join_metric(metric, fw_profile_metric(part, source), partners);
    }
}

/*
 * Tracks follow the metric that the input was read for, which its count of samples shares. An input
 * that has nothing in the metric in use, as in an empty range, needs none.
 */
static bool has_order(const fw_profile *profile, int column, const fw_merge_settings *settings)
{
    if (column == FW_NO_METRIC)
        return false;
    if (profile->tracks->len > 0)
        return settings->metric || fw_profile_samples(profile, profile->default_metric) == column ||
               profile->default_metric == column;
    for (fw_node_id node = 1; node < profile->tree.count; node++)
        if (profile->tree.self[column][node] != 0)
            return false;
    return true;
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

static void add_stacks(fw_profile *sum, const fw_profile *part, const int *partners,
                       bool keeps_order)
{
    g_autofree fw_node_id *nodes = fw_profile_graft(sum, part);
    for (int column = 0; column < part->tree.columns; column++)
        for (fw_node_id id = 1; id < part->tree.count; id++)
            fw_tree_add(&sum->tree, partners[column], nodes[id], part->tree.self[column][id]);
    fw_labels_carry(&sum->labelled, &part->labelled, nodes, NULL, partners);
    fw_charges_carry(&sum->charges, &part->charges, nodes, partners);

    /* An order of calls that leaves out some inputs would mislead. */
    if (keeps_order)
        fw_tracks_carry(sum->tracks, part->tracks, nodes, NULL);
    else
        g_ptr_array_set_size(sum->tracks, 0);
}

void fw_profile_describe_like(fw_profile *sum, const fw_profile *part)
{
    if (!g_str_equal(sum->format, part->format))
        sum->format = "mixed";
    sum->lacks_lines |= part->lacks_lines;
    sum->lacks_thread_ids |= part->lacks_thread_ids;
    sum->is_read_in_part |= part->is_read_in_part;
    if (!*sum->caveat)
        sum->caveat = fw_profile_keep(sum, part->caveat);
    if (!sum->recording.is_cut || (part->recording.unit == sum->recording.unit &&
                                   part->recording.length > sum->recording.length))
        sum->recording = part->recording;
    fw_profile_note_labels_of(sum, part);
}

static bool check_metric_count(const fw_profile *sum, const fw_profile *part, const int *partners,
                               fw_error **error)
{
    int count = fw_profile_metric_count(sum);
    for (int column = 0; column < fw_profile_metric_count(part); column++)
        count += partners[column] == FW_NO_METRIC;
    return count <= FW_MAX_METRICS ||
           fw_fail(error, FW_ERROR_INPUT,
                   "the inputs have more metrics than the limit of %d; merge fewer at a time",
                   FW_MAX_METRICS);
}

static bool join_part(fw_profile *sum, const fw_profile *part, const fw_merge_settings *settings,
                      fw_error **error)
{
    g_auto(fw_pairing) pairing = {0};
    if (!fw_profile_check_size(sum, settings->max_nodes, error) ||
        !fw_pairing_find(&pairing, sum, part, settings, error) ||
        !check_metric_count(sum, part, pairing.partners, error))
        return false;

    note_partial_metrics(sum, part, &pairing, settings);
    bool keeps_order =
        has_order(sum, pairing.ours, settings) && has_order(part, pairing.theirs, settings);
    join_metrics(sum, part, pairing.partners, settings->metric);
    add_stacks(sum, part, pairing.partners, keeps_order);
    fw_profile_describe_like(sum, part);
    fw_pprof_header_add(&sum->pprof, &part->pprof);
    sum->inputs += part->inputs;
    if (!settings->metric)
        sum->default_metric = pairing.ours;
    if (!*part->empty_default)
        sum->empty_default = "";
    return true;
}

static void mark_as_uncounted(fw_profile *profile)
{
    for (int column = 0, count = fw_profile_metric_count(profile); column < count; column++) {
        int part = fw_profile_ensure_uncounted(profile, column);
        memcpy(profile->tree.self[part], profile->tree.self[column],
               profile->tree.count * sizeof(double));
    }
}

/* If only one of the two counts calls, the other's weight must stay out of the averages. */
static bool add_part(fw_profile *sum, const fw_profile *part, const fw_merge_settings *settings,
                     fw_error **error)
{
    int metrics = fw_profile_metric_count(sum);
    if (metrics == 0)
        return fw_fail(error, FW_ERROR_USAGE,
                       "add a metric to a profile that is built by hand before reading into it");
    bool sum_counts = fw_profile_calls(sum) != FW_NO_METRIC;
    bool part_counts = fw_profile_calls(part) != FW_NO_METRIC;
    g_autoptr(fw_profile) copy = sum_counts && !part_counts ? fw_profile_copy(part) : NULL;
    if (sum_counts != part_counts)
        mark_as_uncounted(copy ? copy : sum);
    if (join_part(sum, copy ? copy : part, settings, error))
        return true;

    while (fw_profile_metric_count(sum) > metrics) /* a failure changes nothing */
        fw_profile_drop_metric(sum, fw_profile_metric_count(sum) - 1);
    return false;
}

static bool is_blank(const fw_profile *profile)
{
    return profile->metrics->len == 0 && fw_frames_count(&profile->frames) == 1 && !profile->error;
}

bool fw_profile_absorb(fw_profile *sum, fw_profile *part, const fw_merge_settings *settings,
                       fw_error **error)
{
    if (!is_blank(sum))
        return add_part(sum, part, settings, error);
    fw_profile blank = *sum;
    *sum = *part;
    *part = blank;
    return true;
}

fw_profile *fw_profile_copy(const fw_profile *profile)
{
    fw_profile *copy = fw_profile_new_like(profile);
    g_autofree int *columns = g_new0(int, fw_profile_metric_count(profile));
    for (int column = 0; column < fw_profile_metric_count(profile); column++)
        columns[column] = column;
    add_stacks(copy, profile, columns, true);
    return copy;
}

bool fw_profiles_mix_pairs(const fw_profile *sum, const fw_profile *part)
{
    return sum->metrics->len > 0 &&
           fw_profile_has_sides(sum, NULL) != fw_profile_has_sides(part, NULL);
}

bool fw_profile_add_copy(fw_profile *profile, const fw_profile *other,
                         const fw_merge_settings *settings, fw_error **error)
{
    if (!fw_error_forward(other->error, error))
        return false;
    if (other->metrics->len == 0)
        return true;
    if (fw_profiles_mix_pairs(profile, other) &&
        !fw_warn(&settings->messages, FW_MIXED_PAIRS_WARNING, error))
        return false;
    if (!is_blank(profile) && profile != other)
        return add_part(profile, other, settings, error);
    g_autoptr(fw_profile) copy = fw_profile_copy(other);
    return fw_profile_absorb(profile, copy, settings, error);
}
