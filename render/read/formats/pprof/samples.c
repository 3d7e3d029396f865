#include "read/formats/pprof/samples.h"

#include "read/formats/pprof/labels.h"
#include "read/formats/pprof/metrics.h"
#include "read/formats/pprof/stacks.h"

#include <math.h>

/* Converted files hold this text, and those of release 1.0 are known by it alone: keep it as is. */
static const char ONLY_DIFFERENCES[] =
    "The file holds only differences: after is what grew, and before is what shrank.";

typedef struct reading {
    const fw_pprof_tables *tables;
    fw_profile *profile;
    fw_pprof_stacks *stacks;
    fw_pprof_labels *labels;
    double *weights; /* of the current sample, for each type */
    bool has_differences;
} reading;

/* False for a sample that weighs nothing, as freed memory does in a heap profile. */
static bool read_weights(const reading *r, const FwPb__Sample *sample)
{
    size_t count = r->tables->types->len;
    if (sample->n_value != count)
        fw_pprof_repair(r->tables,
                        "a value that a sample lacks counts as 0, and one too many is left out");

    bool has_weight = false;
    for (size_t type = 0; type < count; type++) {
        double value = sample->n_exact_value == count ? sample->exact_value[type]
                       : type < sample->n_value       ? (double)sample->value[type]
                                                      : 0;
        r->weights[type] = value * fw_profile_metric(r->profile, (int)type)->spelling.scale;
        if (!isfinite(r->weights[type])) {
            fw_pprof_repair(r->tables, "a value that is not finite counts as 0");
            r->weights[type] = 0;
        }
        has_weight |= r->weights[type] != 0;
    }
    return has_weight;
}

/* -diff_base negates and labels the earlier profile. -base only negates it, and the two cancel. */
static void add_weight(reading *r, fw_pprof_verdict verdict, fw_labelled_weight added)
{
    fw_role role = fw_profile_metric(r->profile, added.column)->role;
    if (role == FW_ROLE_SIGNED ? verdict.is_base : added.weight < 0) {
        added.column = fw_pprof_before_column(r->tables, added.column);
        added.weight = -added.weight;
        r->has_differences |= !verdict.is_base;
    }
    if (!verdict.is_kept) {
        fw_profile_metric(r->profile, added.column)->unread[FW_UNREAD_LABEL] += added.weight;
        return;
    }
    fw_tree_add(&r->profile->tree, added.column, added.node, added.weight);
    if (role != FW_ROLE_CALLS) /* they belong to a frame, and labels follow stacks */
        fw_labels_add_weight(&r->profile->labelled, added);
}

static fw_node_id add_stack(const reading *r, const FwPb__Sample *sample, fw_pprof_verdict verdict)
{
    bool needs_thread = (verdict.thread_name || verdict.thread_id) &&
                        !fw_pprof_stacks_have_thread(r->stacks, sample);
    fw_node_id base = needs_thread ? fw_pprof_labels_thread(r->labels, verdict) : FW_ROOT;
    return fw_pprof_stacks_add(r->stacks, sample, base);
}

static void read_sample(reading *r, fw_slice bytes)
{
    fw_reader *reader = r->tables->reader;
    g_autoptr(FwPb__Sample) sample = fw_pprof_unpack(r->tables, &fw_pb__sample__descriptor, bytes);
    if (!sample || !read_weights(r, sample))
        return;

    fw_pprof_verdict verdict = fw_pprof_labels_judge(r->labels, sample);
    fw_node_id node = verdict.is_kept ? add_stack(r, sample, verdict) : FW_ROOT;
    bool keeps_labels = verdict.is_kept && sample->n_label > 0 && reader->settings->merge.lossless;
    fw_label_set_id set = keeps_labels ? fw_pprof_labels_keep(r->labels, sample, verdict) : 0;
    for (int type = 0; type < (int)r->tables->types->len; type++)
        add_weight(r, verdict, (fw_labelled_weight){node, set, type, r->weights[type]});
    fw_reader_check_size(reader);
}

/* pprof subtracts line by line, so one stack may both grow and shrink. Its net change stays. */
static void settle_differences(const reading *r)
{
    fw_tree *tree = &r->profile->tree;
    r->profile->caveat = ONLY_DIFFERENCES;
    for (int grown = 0; grown < (int)r->tables->types->len; grown++) {
        int shrunk = fw_pprof_before_column(r->tables, grown);
        fw_profile_metric(r->profile, grown)->is_difference = true;
        for (fw_node_id node = 1; node < tree->count; node++) {
            double common = MAX(0, MIN(tree->self[grown][node], tree->self[shrunk][node]));
            tree->self[grown][node] -= common;
            tree->self[shrunk][node] -= common;
        }
    }
}

void fw_pprof_read_samples(const fw_pprof_tables *tables, fw_slice data)
{
    fw_reader *reader = tables->reader;
    reading r = {tables, reader->profile, fw_pprof_stacks_new(tables), fw_pprof_labels_new(tables),
                 .weights = FW_POOL_ZEROS(reader->pool, double, tables->types->len)};
    for (fw_wire_field field; !reader->log->error && fw_wire_next(&data, &field) == FW_WIRE_FIELD;)
        if (field.number == FW_PPROF_SAMPLE)
            read_sample(&r, field.bytes);

    bool has_sides = fw_profile_metric_count(r.profile) > (int)tables->types->len;
    if (r.has_differences || (has_sides && g_str_equal(r.profile->caveat, ONLY_DIFFERENCES)))
        settle_differences(&r);
}
