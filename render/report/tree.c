/* `tree`: the call tree, heaviest first. */
#include "model/walk.h"
#include "report/function_columns.h"
#include "report/report.h"

#include <math.h>

typedef struct tree {
    const fw_selection *selection;
    const fw_report_settings *settings;
    const fw_profile *profile;
    const double *totals;
    const double *calls; /* NULL if the profile does not count them */
} tree;

static int compare_nodes(gconstpointer left, gconstpointer right, gpointer closure)
{
    const tree *t = closure;
    fw_node_id a = *(const fw_node_id *)left;
    fw_node_id b = *(const fw_node_id *)right;
    if (t->totals[a] != t->totals[b])
        return t->totals[a] > t->totals[b] ? -1 : 1;
    return fw_frame_compare(fw_profile_frame(t->profile, t->profile->tree.nodes[a].frame),
                            fw_profile_frame(t->profile, t->profile->tree.nodes[b].frame));
}

/* The nodes to list, and their ancestors. A call that took no time is still a call. */
static GArray *choose_nodes(const tree *t, bool *has_left_out)
{
    const fw_tree *nodes = &t->profile->tree;
    double least = fabs(t->selection->total) * MAX(t->settings->min_share, 0) / 100;
    g_autofree bool *is_needed = g_new0(bool, nodes->count);
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(fw_node_id));
    for (fw_node_id node = nodes->count - 1; node > FW_ROOT; node--) {
        bool has_figures = t->totals[node] != 0 || (t->calls && t->calls[node] > 0);
        if (is_needed[node] || (has_figures && fabs(t->totals[node]) >= least)) {
            g_array_append_val(chosen, node);
            is_needed[nodes->nodes[node].parent] = true;
        } else {
            *has_left_out |= has_figures;
        }
    }
    return chosen;
}

static fw_link *link_by_weight(tree *t, bool *has_left_out)
{
    g_autoptr(GArray) chosen = choose_nodes(t, has_left_out);
    return fw_tree_links_sorted(&t->profile->tree, chosen, compare_nodes, t);
}

static void add_columns(fw_table *table, const fw_selection *selection)
{
    const fw_column depth = {"depth", NULL, .type = FW_COLUMN_VALUE};
    const fw_column rest[] = {
        {"self", "Self", FW_COLUMN_VALUE, .unit = selection->metric.unit},
        {"calls", "Calls", .type = FW_COLUMN_VALUE},
    };
    fw_add_name_column(table);
    fw_table_add_columns(table, &depth, 1);
    fw_add_weight_columns(table, selection, "total", "Total");
    fw_table_add_columns(table, rest, G_N_ELEMENTS(rest));
    fw_add_function_columns(table, "Function");
}

static void add_row(fw_table *table, const tree *t, fw_node_id node, uint32_t depth)
{
    const fw_frame *frame = fw_profile_frame(t->profile, t->profile->tree.nodes[node].frame);
    g_array_append_vals(table->branches, &(fw_branch){.depth = depth}, 1);
    fw_table_add_text(table, frame->name);
    fw_table_add_number(table, depth);
    fw_add_weight_cells(table, t->selection, t->totals[node]);
    fw_table_add_number(table, t->profile->tree.self[t->selection->column][node]);
    fw_table_add_number(table, t->calls && frame->kind != FW_KIND_THREAD &&
                                       !(frame->is_line && frame->sampled_line)
                                   ? t->calls[node]
                                   : NAN);
    fw_add_function_cells(table, t->selection, frame);
}

bool fw_build_tree(fw_report *report, const fw_selection *selection, fw_error **error)
{
    const fw_report_settings *settings = report->settings;
    if (settings->calls)
        return fw_build_calls(report, selection, error);

    const fw_profile *profile = selection->profile;
    int calls = fw_profile_calls(profile);
    g_autofree double *totals = fw_tree_totals(&profile->tree, selection->column);
    tree t = {selection, settings, profile, totals,
              calls == FW_NO_METRIC ? NULL : profile->tree.self[calls]};
    bool has_left_out = false;
    g_autofree fw_link *links = link_by_weight(&t, &has_left_out);

    fw_table *table = fw_report_add_table(report, "nodes", FW_FOR_ALL);
    add_columns(table, selection);
    int depth = 0;
    for (fw_walk walk = fw_walk_start(&profile->tree, links); fw_walk_next(&walk);) {
        bool is_too_deep = settings->max_depth > 0 && depth >= settings->max_depth;
        if (walk.entering && !is_too_deep)
            add_row(table, &t, walk.node, (uint32_t)depth);
        has_left_out |= walk.entering && is_too_deep;
        depth += walk.entering ? 1 : -1;
    }
    if (has_left_out)
        fw_report_add_remark(report, FW_LEFT_OUT_REMARK);
    return true;
}
