/* The views: which panels each has, and what is said above and below them. */
#include "base/error.h"
#include "base/limits.h"
#include "layout/header.h"
#include "layout/panel.h"
#include "model/costs.h"
#include "transform/find_function.h"

#include <math.h>

enum {
    DEFAULT_CALLER_ROWS = 8
};

static fw_span_rules rules_for(const fw_page *page, uint32_t max_depth)
{
    fw_min_width min = page->options->min_width;
    return (fw_span_rules){
        .profile = page->selection->profile,
        .column = page->selection->column,
        .order = page->options->order,
        .min_share = min.amount / (min.is_percent ? 100 : page->width),
        .max_depth = max_depth,
    };
}

static uint32_t rows_or(const fw_page *page, uint32_t fallback)
{
    return page->options->max_depth ? (uint32_t)page->options->max_depth : fallback;
}

/* `panels` ends in NULL. */
static void make_legend(fw_page *page, const double *self, GArray *const *panels)
{
    const fw_profile *profile = page->selection->profile;
    g_autofree bool *is_drawn = g_new0(bool, fw_frames_count(&profile->frames));
    for (; *panels; panels++)
        for (unsigned i = 0; i < (*panels)->len; i++)
            is_drawn[g_array_index(*panels, fw_span, i).frame] = true;
    page->legend = fw_palette_legend(page->palette, self, is_drawn);
}

static void add_footer(fw_page *page, const char *reading, bool is_cut)
{
    g_autofree char *text = g_strconcat(
        reading,
        page->options->order == FW_ORDER_NAME ? " Left to right is by name, not time."
                                              : " Left to right is by weight, not time.",
        page->legend->len > 0 ? " The legend shows self share." : "",
        is_cut ? " Dashes mark where further rows were cut." : "", NULL);
    page->y += round(page->em / 2);
    fw_add_remark(page, text);
    fw_add_remark(page, page->selection->profile->caveat);
}

static void lay_out_graph(fw_page *page)
{
    const fw_selection *selection = page->selection;
    bool is_flame = page->options->view == FW_VIEW_FLAME;
    bool is_reversed = page->options->reverse;
    fw_span_rules rules = rules_for(page, rows_or(page, FW_DEFAULT_MAX_ROWS) - 1);
    g_autoptr(GArray) spans = is_reversed ? fw_spans_reversed(&rules) : fw_spans_of_calls(&rules);
    g_autofree double *self = fw_frame_self_weights(selection->profile, selection->column, NULL);
    make_legend(page, self, (GArray *[]){spans, NULL});

    g_autoptr(fw_box_maker) maker = fw_box_maker_new(page);
    fw_add_header(page, is_flame ? "Flame Graph" : "Icicle Graph");
    fw_add_panel(page, maker, (fw_panel){spans, .grows_up = is_flame, .has_root = true});

    g_autofree char *reading = g_strdup_printf("%sidth is share of the total; callers are %s.",
                                               is_reversed ? "Reversed: w" : "W",
                                               is_flame != is_reversed ? "below" : "above");
    add_footer(page, reading, fw_spans_are_cut(spans));
}

static double self_of_function(const fw_frames *frames, const double *self, fw_frame_id function)
{
    double sum = 0;
    for (fw_frame_id id = 0; id < fw_frames_count(frames); id++)
        if (fw_frames_function(frames, id) == fw_frames_function(frames, function))
            sum += self[id];
    return sum;
}

static void lay_out_sandwich(fw_page *page, fw_frame_id function)
{
    const fw_profile *profile = page->selection->profile;
    fw_span_rules upwards = rules_for(page, rows_or(page, DEFAULT_CALLER_ROWS));
    fw_span_rules downwards = rules_for(page, rows_or(page, FW_DEFAULT_MAX_ROWS));
    g_autoptr(GArray) callers = fw_spans_of_callers(&upwards, function);
    g_autoptr(GArray) callees = fw_spans_of_callees(&downwards, function);
    g_autofree bool *under = fw_nodes_under(profile, function);
    g_autofree double *self = fw_frame_self_weights(profile, page->selection->column, under);
    make_legend(page, self, (GArray *[]){callers, callees, NULL});

    g_autoptr(fw_box_maker) maker = fw_box_maker_new(page);
    double gap = round(page->em / 3);
    fw_add_header(page, "Sandwich Graph");
    fw_add_remark(page, callers->len > 1 ? "Callers" : "No callers to show");
    fw_add_panel(page, maker, (fw_panel){callers, .grows_up = true});
    fw_rect bar = {page->left, page->y + gap - 1, page->width, round(2.25 * page->em)};
    fw_add_bar(maker, function, g_array_index(callees, fw_span, 0).value,
               self_of_function(&profile->frames, self, function), bar);
    page->y = bar.y + bar.height + gap;
    fw_add_panel(page, maker, (fw_panel){callees, .grows_up = false});
    fw_add_remark(page, callees->len > 1 ? "Callees" : "No callees to show");

    add_footer(page, "Width is share of the function's total; percentages are of the whole.",
               fw_spans_are_cut(callers) || fw_spans_are_cut(callees));
}

fw_scene *fw_scene_new(const fw_profile *profile, const fw_options *options, fw_error **error)
{
    options = fw_options_or_defaults(options);
    bool is_sandwich = options->view == FW_VIEW_SANDWICH;
    if (is_sandwich && options->reverse) {
        fw_fail(error, FW_ERROR_USAGE, "a sandwich shows both directions; leave out --reverse");
        return NULL;
    }

    g_autoptr(fw_selection) selection = fw_selection_new(profile, options, FW_USE_SHARES, error);
    fw_frame_id function = FW_ROOT_FRAME;
    if (!selection ||
        (is_sandwich && !fw_find_function(selection, options->sandwich, &function, error)))
        return NULL;

    g_auto(fw_page) page = fw_page_start(selection, options);
    if (is_sandwich)
        lay_out_sandwich(&page, function);
    else
        lay_out_graph(&page);
    return fw_page_finish(&page);
}
