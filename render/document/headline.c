#include "document/headline.h"

#include "transform/caption.h"
#include "transform/ranking.h"

#include <math.h>

static const char *keep(fw_headline *headline, const char *text)
{
    g_autofree char *printable = fw_printable(text);
    return g_string_chunk_insert(headline->strings, printable);
}

static void add_figure(fw_headline *headline, const char *label, fw_figure value)
{
    headline->figures[headline->figure_count++] =
        (fw_headline_figure){keep(headline, label), value};
}

static void add_titles(fw_headline *headline, const fw_selection *selection, const char *title,
                       const char *subtitle)
{
    g_autofree char *own = fw_caption_title(selection);
    g_autofree char *totals = fw_caption_totals(selection);
    title = title ? title : own;
    headline->title = keep(headline, *title ? title : "Profile");
    headline->subtitle = keep(headline, subtitle ? subtitle : "");
    headline->caption = keep(headline, totals);
}

static void add_totals(fw_headline *headline, const fw_selection *selection, const fw_report *check)
{
    const fw_metric *metric = &selection->metric;
    g_autofree char *label =
        g_strconcat("Total ", *metric->label ? metric->label : metric->name, NULL);
    add_figure(headline, label, fw_format_value(selection->total, metric->unit));

    if (check && json_object_get(check->facts, "before")) {
        const json_t *judged = json_object_get(check->facts, "judged_change");
        const json_t *change = judged ? judged : json_object_get(check->facts, "change");
        add_figure(headline, "Against the baseline",
                   fw_format_change(change ? json_number_value(change) : INFINITY));
    }
    int samples = metric->companions[FW_COMPANION_SAMPLES];
    if (samples != FW_NO_METRIC)
        add_figure(headline, "Samples",
                   fw_format_count(fw_tree_total(&selection->profile->tree, samples)));
}

static void add_functions(fw_headline *headline, const fw_selection *selection)
{
    g_autofree fw_frame_id *keys = fw_function_keys(selection->profile, selection->column, false);
    g_autoptr(GArray) ranking = fw_rank_functions(selection, keys, FW_SORT_SELF);
    unsigned functions = 0;
    for (unsigned rank = 0; rank < ranking->len; rank++) {
        const fw_ranked *f = &g_array_index(ranking, fw_ranked, rank);
        if (f->frame->kind == FW_KIND_THREAD || f->cost.total == 0)
            continue;
        functions++;
        if (f->cost.self == 0 || headline->heavy_count == FW_MOST_HEAVY_FUNCTIONS)
            continue;
        g_autofree char *location = fw_frame_location(f->frame);
        g_autofree char *exact = f->frame->by_line && f->frame->column > 0
                                     ? g_strdup_printf("%s:%d", location, f->frame->column)
                                     : g_strdup(location);
        headline->heaviest[headline->heavy_count++] = (fw_heavy_function){
            .name = keep(headline, f->frame->name),
            .place = keep(headline, *exact ? exact : f->frame->module),
            .rank = rank,
            .share = f->cost.self / selection->total,
        };
    }
    add_figure(headline, "Functions", fw_format_count(functions));
}

static void add_stacks(fw_headline *headline, const fw_selection *selection)
{
    const fw_tree *tree = &selection->profile->tree;
    g_autofree uint32_t *depths = fw_tree_depths(tree);
    uint32_t stacks = 0;
    uint32_t deepest = 0;
    for (fw_node_id node = 1; node < tree->count; node++) {
        if (tree->self[selection->column][node] > 0) {
            stacks++;
            deepest = MAX(deepest, depths[node]);
        }
    }
    add_figure(headline, "Distinct stacks", fw_format_count(stacks));
    add_figure(headline, "Deepest stack", fw_format_count(deepest));
}

fw_headline *fw_headline_new(fw_pool *pool, const fw_selection *selection, const fw_report *check,
                             const char *title, const char *subtitle)
{
    fw_headline *headline = FW_POOL_NEW(pool, fw_headline, .strings = fw_pool_texts(pool));
    add_titles(headline, selection, title, subtitle);
    add_totals(headline, selection, check);
    add_functions(headline, selection);
    add_stacks(headline, selection);
    return headline;
}
