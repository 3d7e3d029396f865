#include "layout/views/common.h"

#include "layout/pin_layer.h"

#include <math.h>

GArray *fw_page_spans(const fw_page *page, fw_panel_type panel)
{
    fw_span_rules rules = fw_graph_rules(page->graph, &page->settings, panel);
    return fw_graph_spans(page->graph, panel, &rules);
}

/* NULL unless it is a diff, and enough is absent to draw. */
GArray *fw_page_absent_spans(const fw_page *page, fw_panel_type panel)
{
    const fw_graph *graph = page->graph;
    fw_span_rules rules = fw_graph_rules(graph, &page->settings, panel);
    double absent = graph->absent_weight;
    if (absent == 0 || absent < (graph->shown_weight + absent) * rules.min_share)
        return NULL;
    rules = fw_graph_absent_rules(graph, rules);
    return fw_graph_spans(graph, panel, &rules);
}

void fw_make_legend(fw_page *page, const double *self, GArray *const *panels, unsigned count)
{
    const fw_profile *profile = page->selection->profile;
    g_autofree bool *is_drawn = g_new0(bool, fw_frames_count(&profile->frames));
    for (unsigned i = 0; i < count; i++) {
        fw_spans_flag_frames(panels[i], is_drawn);
        g_ptr_array_add(page->panels, panels[i]);
    }
    page->legend = page->graph->encoding->legend(page->graph, self, is_drawn);
    if (page->graph->is_lit && page->settings.match_fill.type == FW_PAINT_RGB)
        g_array_set_size(page->legend, 0);
}

static char *explain(const fw_page *page, const char *reading)
{
    GString *text = g_string_new(reading);
    if (!page->graph->chart && !page->graph->source)
        g_string_append_printf(text, " Left to right is by %s, not time.",
                               page->graph->settings.order == FW_ORDER_NAME ? "name" : "weight");
    if (page->has_absent)
        g_string_append_printf(text, " Hatched: %s stacks, at the same scale.",
                               fw_absent_word(&page->selection->comparison));
    if (!page->graph->diff && !page->graph->is_lit && page->legend->len > 0)
        g_string_append(text, " The legend shows self share.");
    if (page->has_edges && !page->graph->diff)
        g_string_append(text, " Thick edge: a numbered function's self weight.");
    if (page->has_folded)
        g_string_append(text, " +N: folded callers.");
    if (page->has_dots)
        g_string_append(text, " Dots: more thin rows.");
    if (page->has_cut)
        g_string_append(text, " Dashes mark where further rows were cut.");
    if (page->is_thinned && page->settings.min_width.is_percent)
        g_string_append_printf(text, " Frames under %s%% are left out.",
                               fw_format_decimal(page->settings.min_width.amount).text);
    return g_string_free(text, FALSE);
}

/* A note whose frame is not drawn keeps its words. */
static void add_stray_notes(fw_page *page)
{
    uint32_t frames = fw_frames_count(&page->selection->profile->frames);
    for (unsigned i = 0; i < page->graph->pins->len; i++) {
        const fw_pin *pin = &g_array_index(page->graph->pins, fw_pin, i);
        if (!pin->matches || page->is_placed[i] || !memchr(pin->matches, true, frames))
            continue;
        g_autofree char *text = g_strconcat("On a frame that is not drawn: ", pin->text, NULL);
        fw_add_remark(page, text);
    }
}

/* A bare picture still says what would mislead if it went unsaid: `omission` and any caveat. */
void fw_add_footer(fw_page *page, const char *reading, const char *omission)
{
    const char *caveat = page->selection->profile->caveat;
    g_autofree char *text = explain(page, reading);
    fw_add_pin_list(page);
    page->scene->graph_bottom = page->y;
    page->part = FW_PART_FOOTER;
    add_stray_notes(page);
    bool is_terse = page->settings.bare || page->words != FW_WORDS_ALL;
    bool hides_matches = page->graph->has_match && !page->has_match;
    if (is_terse && !*caveat && !*omission && !hides_matches)
        return;
    page->y += round(page->em / 2);
    fw_add_remark(page, is_terse ? "" : text);
    fw_add_remark(page, hides_matches ? "No match is drawn here; --sandwich shows one." : "");
    fw_add_remark(page, omission);
    fw_add_remark(page, caveat);
}

const char *fw_width_meaning(const fw_page *page, const char *usual)
{
    if (!page->graph->diff)
        return usual;
    return page->selection->comparison.shown == FW_AFTER ? "weight after, and colour its change"
                                                         : "weight before, and colour its change";
}

void fw_lay_out_tree(fw_page *page, bool is_flame)
{
    bool is_reversed = page->graph->settings.reverse;
    g_autoptr(GArray) spans = fw_page_spans(page, fw_graph_panel(page->graph));
    g_autoptr(GArray) absent = fw_page_absent_spans(page, fw_graph_panel(page->graph));
    fw_make_legend(page, page->graph->selves, &spans, 1);

    fw_add_header(page);
    page->y += is_flame ? page->spare : 0;
    fw_add_panel(page, (fw_panel){spans, fw_graph_panel(page->graph), is_flame, .absent = absent});
    page->y += is_flame ? 0 : page->spare;

    g_autofree char *reading = g_strdup_printf(
        "%sidth is %s; callers are %s.", is_reversed ? "Reversed: w" : "W",
        fw_width_meaning(page, "share of the total"), is_flame != is_reversed ? "below" : "above");
    fw_add_footer(page, reading, "");
}
