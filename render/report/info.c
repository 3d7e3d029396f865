/* `info`: what a profile holds, which is what --metric, --thread, --kind and --label can name. */
#include "model/costs.h"
#include "report/function_columns.h"
#include "report/report.h"

/* Some weight under a name. */
typedef struct part {
    const char *name;
    double weight;
} part;

static void add_outline(fw_report *report, const fw_selection *selection)
{
    const fw_profile *profile = selection->profile;
    const fw_tree *tree = &profile->tree;
    g_autofree uint32_t *depths = fw_tree_depths(tree);
    double stacks = 0;
    double deepest = 0;
    for (fw_node_id node = 1; node < tree->count; node++) {
        stacks += tree->self[selection->column][node] != 0;
        deepest = MAX(deepest, depths[node]);
    }
    double functions = 0;
    for (fw_frame_id id = 1; id < fw_frames_count(&profile->frames); id++)
        functions += fw_frames_function(&profile->frames, id) == id &&
                     fw_profile_frame(profile, id)->kind != FW_KIND_THREAD;

    const fw_column columns[] = {
        {"name", "Format", .type = FW_COLUMN_WORD},
        {"functions", "Functions", .type = FW_COLUMN_VALUE},
        {"stacks", "Stacks", .type = FW_COLUMN_VALUE},
        {"depth", "Depth", .type = FW_COLUMN_VALUE},
    };
    const double figures[] = {functions, stacks, deepest};
    fw_table *table = fw_report_add_table(report, "format", FW_FOR_PEOPLE | FW_FOR_CSV);
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
    fw_table_add_text(table, profile->format);
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        fw_table_add_number(table, figures[i]);
        fw_report_add_fact(report, columns[i + 1].key, figures[i]);
    }
}

static void add_metrics(fw_report *report, const fw_profile *profile)
{
    /* Each row has a unit of its own, so people get the total as a word. */
    const fw_column columns[] = {
        {"name", "Metric", .type = FW_COLUMN_WORD},
        {"unit", NULL, .type = FW_COLUMN_WORD},
        {"total", NULL, .type = FW_COLUMN_VALUE},
        {NULL, "Total", .type = FW_COLUMN_WORD},
    };
    fw_table *table = fw_report_add_table(report, "metrics", FW_FOR_ALL);
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
    for (int column = 0; column < fw_profile_metric_count(profile); column++) {
        const fw_metric *metric = fw_profile_metric(profile, column);
        double total = fw_tree_total(&profile->tree, column);
        g_autofree char *value = fw_metric_describe(metric, total);
        g_autofree char *shown =
            g_strconcat(value, column == profile->default_metric ? " (the default)" : "", NULL);
        fw_table_add_text(table, metric->name);
        fw_table_add_text(table, fw_unit_name(metric->unit));
        fw_table_add_number(table, total);
        fw_table_add_text(table, shown);
    }
}

static int by_weight(gconstpointer left, gconstpointer right)
{
    const part *a = left;
    const part *b = right;
    return a->weight != b->weight ? (a->weight > b->weight ? -1 : 1) : strcmp(a->name, b->name);
}

static void add_parts(fw_table *table, const fw_selection *selection, const char *heading,
                      bool is_self, GArray *parts)
{
    fw_table_add_columns(table, &(fw_column){"name", heading, .type = FW_COLUMN_WORD}, 1);
    fw_add_weight_columns(table, selection, is_self ? "self" : "total", is_self ? "Self" : "Total");
    g_array_sort(parts, by_weight);
    for (unsigned i = 0; i < parts->len; i++) {
        fw_table_add_text(table, g_array_index(parts, part, i).name);
        fw_add_weight_cells(table, selection, g_array_index(parts, part, i).weight);
    }
}

static void add_threads(fw_report *report, const fw_selection *selection)
{
    const fw_profile *profile = selection->profile;
    g_autofree fw_frame_id *keys = fw_function_keys(profile, selection->column, false);
    g_autofree fw_cost *costs = fw_costs(profile, selection->column, keys);
    g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(part));
    bool is_narrowed = selection->settings.metric || fw_selection_has_dropped(selection);
    for (fw_frame_id id = 1; id < fw_frames_count(&profile->frames); id++) {
        part thread = {fw_profile_frame(profile, id)->name, costs[id].total};
        if (fw_profile_frame(profile, id)->kind == FW_KIND_THREAD && keys[id] == id &&
            (thread.weight != 0 || !is_narrowed))
            g_array_append_val(threads, thread);
    }
    add_parts(fw_report_add_table(report, "threads", FW_FOR_ALL), selection, "Thread", false,
              threads);
}

static void add_kinds(fw_report *report, const fw_selection *selection)
{
    const fw_profile *profile = selection->profile;
    g_autofree double *self = fw_frame_self_weights(profile, selection->column, NULL);
    g_autoptr(GArray) kinds = g_array_new(FALSE, FALSE, sizeof(part));
    for (fw_kind kind = FW_KIND_THREAD + 1; *fw_kind_name(kind); kind++) {
        part sum = {NULL, 0};
        for (fw_frame_id id = 1; id < fw_frames_count(&profile->frames); id++)
            if (fw_profile_frame(profile, id)->kind == kind)
                sum = (part){fw_kind_name(kind), sum.weight + self[id]};
        if (sum.name)
            g_array_append_val(kinds, sum);
    }
    add_parts(fw_report_add_table(report, "kinds", FW_FOR_ALL), selection, "Kind", true, kinds);
}

static void add_labels(fw_report *report, const GArray *labels)
{
    const fw_column columns[] = {
        {"name", "Label", .type = FW_COLUMN_WORD},
        {"value", "Some values", .type = FW_COLUMN_WORD},
    };
    fw_table *table = fw_report_add_table(report, "labels", FW_FOR_PEOPLE | FW_FOR_JSON);
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
    for (unsigned i = 0; i < labels->len; i++) {
        fw_table_add_text(table, g_array_index(labels, fw_label, i).key);
        fw_table_add_text(table, g_array_index(labels, fw_label, i).value);
    }
}

bool fw_build_info(fw_report *report, const fw_selection *selection, G_GNUC_UNUSED fw_error **error)
{
    add_outline(report, selection);
    add_metrics(report, selection->profile);
    add_threads(report, selection);
    add_kinds(report, selection);
    add_labels(report, selection->profile->labels);
    return true;
}
