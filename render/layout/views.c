#include "layout/views.h"

#include "layout/axis.h"
#include "layout/header.h"
#include "layout/panel.h"
#include "model/costs.h"

#include <math.h>

static GArray *spans_for(const fw_page *page, fw_panel_type panel)
{
    fw_span_rules rules = fw_subject_rules(page->subject, panel);
    return fw_subject_spans(page->subject, panel, &rules);
}

/* NULL unless it is a diff, and enough is absent to draw. */
static GArray *absent_spans_for(const fw_page *page, fw_panel_type panel)
{
    const fw_subject *subject = page->subject;
    fw_span_rules rules = fw_subject_rules(subject, panel);
    double absent = subject->absent_weight;
    if (absent == 0 || absent < (subject->shown_weight + absent) * rules.min_share)
        return NULL;
    rules = fw_subject_absent_rules(subject, rules);
    return fw_subject_spans(subject, panel, &rules);
}

static GArray *legend_of_changes(const fw_diff *diff)
{
    GArray *legend = g_array_new(FALSE, FALSE, sizeof(fw_legend_entry));
    for (int level = 0; level < FW_CHANGE_LEVELS; level++) {
        fw_legend_entry entry = fw_change_entry(diff, level);
        if (*entry.name)
            g_array_append_val(legend, entry);
    }
    return legend;
}

static void make_legend(fw_page *page, const double *self, GArray *const *panels, unsigned count)
{
    if (page->subject->diff) {
        page->legend = legend_of_changes(page->subject->diff);
        return;
    }
    const fw_profile *profile = page->selection->profile;
    g_autofree bool *is_drawn = g_new0(bool, fw_frames_count(&profile->frames));
    for (unsigned i = 0; i < count; i++)
        fw_spans_flag_frames(panels[i], is_drawn);
    page->legend = fw_palette_legend(page->subject->palette, self, is_drawn);
}

static char *explain(const fw_page *page, const char *reading)
{
    const fw_options *options = page->options;
    GString *text = g_string_new(reading);
    if (!page->subject->chart)
        g_string_append_printf(text, " Left to right is by %s, not time.",
                               options->order == FW_ORDER_NAME ? "name" : "weight");
    if (page->has_absent)
        g_string_append_printf(text, " Hatched: %s stacks, at the same scale.",
                               fw_absent_word(&page->selection->comparison));
    if (!page->subject->diff && page->legend->len > 0)
        g_string_append(text, " The legend shows self share.");
    if (page->has_folded)
        g_string_append(text, " +N is callers of equal width, folded in.");
    if (page->has_cut)
        g_string_append(text, " Dashes mark where further rows were cut.");
    if (page->is_thinned && options->min_width.is_percent)
        g_string_append_printf(text, " Frames under %s%% are left out.",
                               fw_format_decimal(options->min_width.amount).text);
    return g_string_free(text, FALSE);
}

/* A bare picture still says what would mislead if it went unsaid: `omission` and any caveat. */
static void add_footer(fw_page *page, const char *reading, const char *omission)
{
    const char *caveat = page->selection->profile->caveat;
    g_autofree char *text = explain(page, reading);
    page->scene->graph_bottom = page->y;
    page->part = FW_PART_FOOTER;
    bool is_terse = page->options->bare || page->words != FW_WORDS_ALL;
    bool hides_matches = page->subject->has_match && !page->has_match;
    if (is_terse && !*caveat && !*omission && !hides_matches)
        return;
    page->y += round(page->em / 2);
    fw_add_remark(page, is_terse ? "" : text);
    fw_add_remark(page, hides_matches ? "No match is drawn here; --sandwich shows one." : "");
    fw_add_remark(page, omission);
    fw_add_remark(page, caveat);
}

static const char *width_meaning(const fw_page *page, const char *usual)
{
    if (!page->subject->diff)
        return usual;
    return page->selection->comparison.shown == FW_AFTER ? "weight after, and colour its change"
                                                         : "weight before, and colour its change";
}

static void lay_out_graph(fw_page *page)
{
    bool is_flame = page->options->view == FW_VIEW_FLAME;
    bool is_reversed = page->options->reverse;
    g_autoptr(GArray) spans = spans_for(page, fw_subject_panel(page->subject));
    g_autoptr(GArray) absent = absent_spans_for(page, fw_subject_panel(page->subject));
    make_legend(page, page->subject->selves, &spans, 1);

    fw_add_header(page);
    page->y += is_flame ? page->spare : 0;
    fw_add_panel(page, (fw_panel){spans, .grows_up = is_flame, .has_root = true, .absent = absent});
    page->y += is_flame ? 0 : page->spare;

    g_autofree char *reading = g_strdup_printf(
        "%sidth is %s; callers are %s.", is_reversed ? "Reversed: w" : "W",
        width_meaning(page, "share of the total"), is_flame != is_reversed ? "below" : "above");
    add_footer(page, reading, "");
}

/* With several lanes, the axis is at both ends. */
static void add_lanes(fw_page *page, const GPtrArray *spans)
{
    unsigned count = spans->len;
    bool grows_up = !page->options->inverted;
    page->y += grows_up ? page->spare : 0;
    if (count > 1 || !grows_up)
        fw_add_axis(page);
    double top = page->y;
    for (unsigned i = 0; i < count; i++) {
        const fw_lane *lane = &g_array_index(page->subject->chart->lanes, fw_lane, i);
        page->y += i > 0 ? round(page->em * 2 / 3) : 0;
        fw_add_panel(page, (fw_panel){g_ptr_array_index(spans, i), grows_up, true, .lane = lane});
    }
    fw_add_grid(page, top, page->y + 2);
    if (count > 1 || grows_up)
        fw_add_axis(page);
    page->y += grows_up ? 0 : page->spare;
}

static void lay_out_chart(fw_page *page)
{
    const fw_chart *chart = page->subject->chart;
    unsigned count = MIN(chart->lanes->len, (unsigned)page->subject->max_lanes);
    fw_span_rules rules = fw_subject_rules(page->subject, FW_PANEL_CALLS);
    g_autoptr(GPtrArray) spans = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (unsigned i = 0; i < count; i++)
        g_ptr_array_add(spans,
                        fw_spans_of_lane(chart, &g_array_index(chart->lanes, fw_lane, i), &rules));
    make_legend(page, page->subject->selves, (GArray **)spans->pdata, count);
    fw_add_header(page);
    add_lanes(page, spans);

    g_autofree char *reading = g_strdup_printf(
        "%s runs left to right; callers are %s.",
        chart->clock.unit == FW_UNIT_NANOSECONDS ? "Time" : "The order of the input",
        page->options->inverted != page->options->reverse ? "above" : "below");
    g_autofree char *omission =
        g_strdup_printf("These are the %u busiest of %s threads; --thread picks others.", count,
                        fw_format_count(chart->lanes->len).text);
    add_footer(page, reading, count < chart->lanes->len ? omission : "");
}

static double self_of_function(const fw_frames *frames, const double *self, fw_frame_id function)
{
    double sum = 0;
    for (fw_frame_id id = 0; id < fw_frames_count(frames); id++)
        if (fw_frames_function(frames, id) == fw_frames_function(frames, function))
            sum += self[id];
    return sum;
}

/* The bar between the halves of a sandwich. `self` is per frame. */
static void add_function(fw_page *page, const fw_span *total, const double *self)
{
    const fw_subject *subject = page->subject;
    const fw_profile *profile = page->selection->profile;
    fw_span *own = &page->scene->function_self;
    own->frame = subject->function;
    own->value = self_of_function(&profile->frames, self, subject->function);
    if (subject->diff)
        own->change = fw_diff_self_change(subject->diff, profile, subject->function);

    double gap = round(page->em / 3);
    fw_rect bar = {page->left, page->y + gap - 1, page->width, round(2.25 * page->em)};
    fw_add_bar(page, total, own, bar);
    page->has_match |= subject->is_lit && subject->is_lit[subject->function];
    page->y = bar.y + bar.height + gap;
}

static bool has_children(const GArray *spans)
{
    return spans && spans->len > 1;
}

static void lay_out_sandwich(fw_page *page)
{
    const fw_profile *profile = page->selection->profile;
    g_autoptr(GArray) callers = spans_for(page, FW_PANEL_CALLERS);
    g_autoptr(GArray) callees = spans_for(page, FW_PANEL_CALLEES);
    g_autoptr(GArray) absent_callers = absent_spans_for(page, FW_PANEL_CALLERS);
    g_autoptr(GArray) absent_callees = absent_spans_for(page, FW_PANEL_CALLEES);
    g_autofree bool *under = fw_nodes_under(profile, page->subject->function);
    g_autofree double *self = fw_frame_self_weights(profile, page->selection->column, under);
    make_legend(page, self, (GArray *[]){callers, callees}, 2);

    fw_add_header(page);
    page->y += floor(page->spare / 2);
    fw_add_remark(page, has_children(callers) || has_children(absent_callers)
                            ? "Callers"
                            : "No callers to show");
    fw_add_panel(page, (fw_panel){callers, .grows_up = true, .absent = absent_callers});
    add_function(page, &g_array_index(callees, fw_span, 0), self);
    fw_add_panel(page, (fw_panel){callees, .absent = absent_callees});
    fw_add_remark(page, has_children(callees) || has_children(absent_callees)
                            ? "Callees"
                            : "No callees to show");
    page->y += ceil(page->spare / 2);

    g_autofree char *reading = g_strdup_printf(
        "Width is %s.",
        width_meaning(page, "share of the function's total; percentages are of the whole"));
    add_footer(page, reading, "");
}

void fw_lay_out(fw_page *page)
{
    if (page->options->view == FW_VIEW_SANDWICH)
        lay_out_sandwich(page);
    else if (page->options->view == FW_VIEW_CHART)
        lay_out_chart(page);
    else
        lay_out_graph(page);
}
