#include "write/pprof_samples.h"

#include <math.h>

typedef struct writing {
    fw_pprof_file *file;
    const fw_profile *profile;
    const fw_select_settings *settings;
    const fw_outline *outline;
    const GArray *types;
    FwPb__Sample sample;    /* its stack is that of the current node */
    const fw_frame *thread; /* of that stack; may be NULL */
    GArray *labels;         /* FwPb__Label, of the current sample */
    double *carried; /* for each type and side: from rounding, so that the totals stay right */
    bool has_rounded;
} writing;

static void add_text_label(writing *w, const char *key, const char *text)
{
    FwPb__Label label = FW_PB__LABEL__INIT;
    label.key = fw_pprof_file_string(w->file, key);
    label.str = fw_pprof_file_string(w->file, text);
    g_array_append_val(w->labels, label);
}

static void add_label(writing *w, const fw_sample_label *given)
{
    add_text_label(w, given->key, given->text);
    FwPb__Label *label = &g_array_index(w->labels, FwPb__Label, w->labels->len - 1);
    label->num = given->number;
    label->num_unit = fw_pprof_file_string(w->file, given->unit);
}

/* The name comes from the frame, where --rename may have changed it. */
static void add_thread_name(writing *w, const fw_sample_label *given)
{
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, given->number);
    if (!*given->text && g_str_equal(w->thread->thread, number))
        add_label(w, given);
    else if (*w->thread->thread)
        add_text_label(w, given->key, w->thread->thread);
}

/* The labels of a thread go when an option takes its frame away. */
static void set_labels(writing *w, const GArray *set)
{
    g_array_set_size(w->labels, 0);
    bool has_thread = false;
    for (unsigned i = 0; i < set->len; i++) {
        const fw_sample_label *label = &g_array_index(set, fw_sample_label, i);
        bool is_kept_id = w->thread && w->settings->threads != FW_THREADS_NAME;
        if (label->role == FW_LABEL_THREAD_NAME && w->thread)
            add_thread_name(w, label);
        else if (label->role == FW_LABEL_PLAIN || (label->role == FW_LABEL_THREAD_ID && is_kept_id))
            add_label(w, label);
        has_thread |= label->role == FW_LABEL_THREAD_NAME ||
                      (label->role == FW_LABEL_THREAD_ID && w->thread && !*w->thread->thread);
    }
    if (!w->thread || has_thread)
        return;
    if (*w->thread->thread)
        add_text_label(w, FW_THREAD_LABEL, w->thread->thread);
    else if (g_str_has_prefix(w->thread->name, "tid="))
        add_text_label(w, "tid", w->thread->name + strlen("tid="));
}

static bool is_no_stack(const fw_profile *profile, fw_node_id node)
{
    fw_node own = profile->tree.nodes[node];
    return own.parent == FW_ROOT &&
           g_str_equal(fw_profile_frame(profile, own.frame)->name, FW_NO_STACK);
}

static void set_stack(writing *w, fw_node_id leaf)
{
    const fw_node *nodes = w->profile->tree.nodes;
    w->sample.n_location_id = 0;
    w->thread = NULL;
    if (is_no_stack(w->profile, leaf))
        return;
    for (fw_node_id node = leaf; node != FW_ROOT; node = nodes[node].parent) {
        const fw_frame *frame = fw_profile_frame(w->profile, nodes[node].frame);
        w->thread = frame->kind == FW_KIND_THREAD ? frame : NULL;
        if (!frame->is_implied)
            w->sample.location_id[w->sample.n_location_id++] =
                w->outline->positions[nodes[node].frame] + 1;
    }
}

/* As pprof has them: an earlier side is negated, and differences are one signed number. */
static double value_of(const fw_metric *metric, int column, const double *weights, fw_side side)
{
    int earlier = metric->companions[FW_COMPANION_BEFORE];
    double before = earlier != FW_NO_METRIC ? weights[earlier] : 0;
    if (metric->is_difference)
        return side == FW_AFTER ? weights[column] - before : 0;
    return side == FW_AFTER ? weights[column] : -before;
}

/* `weights` has one for each column. Returns whether any value is not 0. */
static bool set_values(writing *w, const double *weights, fw_side side)
{
    bool has_weight = false;
    w->sample.n_exact_value = 0;
    for (unsigned i = 0; i < w->types->len; i++) {
        int column = g_array_index(w->types, int, i);
        const fw_metric *metric = fw_profile_metric(w->profile, column);
        double exact = value_of(metric, column, weights, side) / fw_metric_spelling(metric).scale;
        double whole = exact;
        if (exact != floor(exact)) {
            double *carried = &w->carried[FW_SIDES * i + side];
            whole = nearbyint(exact + *carried);
            *carried += exact - whole;
            w->sample.n_exact_value = w->types->len;
            w->has_rounded = true;
        }
        w->sample.exact_value[i] = exact;
        w->sample.value[i] = (int64_t)whole;
        has_weight |= exact != 0;
    }
    return has_weight;
}

static void write_side(writing *w, fw_labelled_weight at, const double *weights, fw_side side)
{
    if (!set_values(w, weights, side))
        return;
    set_stack(w, at.node);
    set_labels(w, fw_labels_set(&w->profile->labelled, at.set));
    if (side == FW_BEFORE)
        add_text_label(w, "pprof::base", "true");

    g_autofree FwPb__Label **labels = g_new(FwPb__Label *, w->labels->len);
    for (unsigned i = 0; i < w->labels->len; i++)
        labels[i] = &g_array_index(w->labels, FwPb__Label, i);
    FwPb__Sample sample = w->sample;
    sample.label = labels;
    sample.n_label = w->labels->len;
    fw_pprof_file_add_sample(w->file, &sample);
}

static void write_sides(writing *w, fw_labelled_weight at, const double *weights)
{
    write_side(w, at, weights, FW_AFTER);
    write_side(w, at, weights, FW_BEFORE);
}

/* `labelled` are the node's own, with each set's together. The rest of its weight has no labels. */
static void write_node(writing *w, fw_node_id node, const fw_labelled_weight *labelled,
                       size_t count)
{
    const double rounding = 1e-14; /* of sums in another order */
    const fw_tree *tree = &w->profile->tree;
    g_autofree double *rest = g_new0(double, 2 * (size_t)tree->columns);
    double *weights = rest + tree->columns;
    for (size_t i = 0; i < count; i++) {
        weights[labelled[i].column] += labelled[i].weight;
        rest[labelled[i].column] -= labelled[i].weight;
        if (i + 1 < count && labelled[i + 1].set == labelled[i].set)
            continue;
        write_sides(w, labelled[i], weights);
        memset(weights, 0, (size_t)tree->columns * sizeof *weights);
    }
    for (int column = 0; column < tree->columns; column++) {
        rest[column] += tree->self[column][node];
        if (fabs(rest[column]) < rounding * fabs(tree->self[column][node]))
            rest[column] = 0;
    }
    write_sides(w, (fw_labelled_weight){.node = node}, rest);
}

static int by_node_and_set(gconstpointer left, gconstpointer right, gpointer labels)
{
    const fw_labelled_weight *a = left;
    const fw_labelled_weight *b = right;
    if (a->node != b->node)
        return a->node < b->node ? -1 : 1;
    return fw_label_set_compare(fw_labels_set(labels, a->set), fw_labels_set(labels, b->set));
}

/* The weight of a stack that lost all its frames went to FW_NO_STACK, so its labels follow. */
static GArray *sort_labelled(const fw_profile *profile)
{
    fw_node_id no_stack = profile->tree.count - 1;
    while (no_stack != FW_ROOT && !is_no_stack(profile, no_stack))
        no_stack--;
    GArray *sorted = g_array_copy(profile->labelled.weights);
    for (unsigned i = 0; i < sorted->len; i++)
        if (g_array_index(sorted, fw_labelled_weight, i).node == FW_ROOT)
            g_array_index(sorted, fw_labelled_weight, i).node = no_stack;
    g_array_sort_with_data(sorted, by_node_and_set, (gpointer)&profile->labelled);
    return sorted;
}

static void write_nodes(writing *w, const fw_sink *sink)
{
    const fw_tree *tree = &w->profile->tree;
    g_autoptr(GArray) labelled = sort_labelled(w->profile);
    g_autofree uint32_t *starts = g_new0(uint32_t, tree->count + 1); /* in `labelled` */
    for (unsigned i = 0; i < labelled->len; i++)
        starts[g_array_index(labelled, fw_labelled_weight, i).node + 1]++;
    for (fw_node_id node = 0; node < tree->count; node++)
        starts[node + 1] += starts[node];

    for (fw_walk walk = fw_walk_start(tree, w->outline->links);
         fw_walk_next(&walk) && !sink->error;) {
        uint32_t start = starts[walk.node];
        uint32_t count = starts[walk.node + 1] - start;
        if (walk.entering)
            write_node(w, walk.node,
                       count ? &g_array_index(labelled, fw_labelled_weight, start) : NULL, count);
    }
}

bool fw_pprof_write_samples(fw_pprof_file *file, const fw_selection *selection,
                            const fw_outline *outline, const GArray *types, const fw_sink *sink)
{
    g_autofree uint64_t *stack = g_new(uint64_t, selection->profile->tree.count);
    g_autofree int64_t *values = g_new(int64_t, types->len);
    g_autofree double *exact_values = g_new(double, types->len);
    g_autofree double *carried = g_new0(double, (size_t)FW_SIDES * types->len);
    g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(FwPb__Label));
    writing w = {file,  selection->profile,  &selection->settings, outline,
                 types, FW_PB__SAMPLE__INIT, .labels = labels,     .carried = carried};
    w.sample.location_id = stack;
    w.sample.value = values;
    w.sample.n_value = types->len;
    w.sample.exact_value = exact_values;
    write_nodes(&w, sink);
    return w.has_rounded;
}
