/* The views: which panels each has, and what is said above and below them. */
#include "layout/header.h"
#include "layout/panel.h"
#include "model/costs.h"

#include <math.h>

static GArray *spans_for(const fw_page *page, fw_panel_type panel)
{
    fw_span_rules rules = fw_subject_rules(page->subject, panel, page->width);
    return fw_subject_spans(page->subject, panel, &rules);
}

/* `panels` ends in NULL. */
static void make_legend(fw_page *page, const double *self, GArray *const *panels)
{
    const fw_profile *profile = page->selection->profile;
    g_autofree bool *is_drawn = g_new0(bool, fw_frames_count(&profile->frames));
    for (; *panels; panels++)
        for (unsigned i = 0; i < (*panels)->len; i++)
            is_drawn[g_array_index(*panels, fw_span, i).frame] = true;
    page->legend = fw_palette_legend(page->subject->palette, self, is_drawn);
}

static void add_footer(fw_page *page, const char *reading, bool is_cut)
{
    g_autofree char *text = g_strconcat(
        reading,
        page->options->order == FW_ORDER_NAME ? " Left to right is by name, not time."
                                              : " Left to right is by weight, not time.",
        page->legend->len > 0 ? " The legend shows self share." : "",
        is_cut ? " Dashes mark where further rows were cut." : "", NULL);
    page->scene->graph_bottom = page->y;
    page->part = FW_PART_FOOTER;
    page->y += round(page->em / 2);
    fw_add_remark(page, text);
    fw_add_remark(page, page->selection->profile->caveat);
}

static void lay_out_graph(fw_page *page)
{
    bool is_flame = page->options->view == FW_VIEW_FLAME;
    bool is_reversed = page->options->reverse;
    g_autoptr(GArray) spans = spans_for(page, fw_subject_panel(page->subject));
    make_legend(page, page->subject->selves, (GArray *[]){spans, NULL});

    fw_add_header(page, is_flame ? "Flame Graph" : "Icicle Graph");
    fw_add_panel(page, (fw_panel){spans, .grows_up = is_flame, .has_root = true});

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
    g_autoptr(GArray) callers = spans_for(page, FW_PANEL_CALLERS);
    g_autoptr(GArray) callees = spans_for(page, FW_PANEL_CALLEES);
    g_autofree bool *under = fw_nodes_under(profile, function);
    g_autofree double *self = fw_frame_self_weights(profile, page->selection->column, under);
    make_legend(page, self, (GArray *[]){callers, callees, NULL});

    double gap = round(page->em / 3);
    fw_add_header(page, "Sandwich Graph");
    fw_add_remark(page, callers->len > 1 ? "Callers" : "No callers to show");
    fw_add_panel(page, (fw_panel){callers, .grows_up = true});
    fw_rect bar = {page->left, page->y + gap - 1, page->width, round(2.25 * page->em)};
    page->scene->function_self = self_of_function(&profile->frames, self, function);
    fw_add_bar(page, function, g_array_index(callees, fw_span, 0).value, page->scene->function_self,
               bar);
    page->y = bar.y + bar.height + gap;
    fw_add_panel(page, (fw_panel){callees, .grows_up = false});
    fw_add_remark(page, callees->len > 1 ? "Callees" : "No callees to show");

    add_footer(page, "Width is share of the function's total; percentages are of the whole.",
               fw_spans_are_cut(callers) || fw_spans_are_cut(callees));
}

fw_scene *fw_scene_new(const fw_profile *profile, const fw_options *options, fw_error **error)
{
    fw_subject *subject = fw_subject_new(profile, fw_options_or_defaults(options), error);
    if (!subject)
        return NULL;

    g_auto(fw_page) page = fw_page_start(subject);
    if (subject->options->view == FW_VIEW_SANDWICH)
        lay_out_sandwich(&page, subject->function);
    else
        lay_out_graph(&page);
    return fw_page_finish(&page);
}
