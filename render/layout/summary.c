#include "layout/summary.h"

#include "base/printable.h"
#include "layout/view.h"
#include "model/costs.h"
#include "transform/caption.h"
#include "transform/redaction.h"

enum {
    HEAVIEST = 5
};

char *fw_graph_caption(const fw_graph *graph, const fw_page_settings *page)
{
    const fw_selection *selection = graph->selection;
    if (page->bare)
        return g_strdup("");
    g_autofree char *totals = fw_caption_totals(selection);
    GString *caption = g_string_new(totals);
    if (graph->weights[FW_ROOT] > 0) {
        g_autofree char *whole = fw_metric_describe(&selection->metric, graph->whole);
        g_string_append_printf(caption, " · 100%% is %s", whole);
    }
    if (graph->is_lit) {
        g_autofree char *patterns = fw_pattern_list(graph->settings.highlight);
        double lit =
            fw_weight_with_any(&selection->profile->tree, selection->column, graph->is_lit);
        g_string_append_printf(caption, " · %s matches %s",
                               fw_format_share(lit, graph->whole, 1).text,
                               fw_redact(patterns, &selection->settings));
    }
    return g_string_free(caption, FALSE);
}

char *fw_graph_description(const fw_graph *graph, const fw_page_settings *page)
{
    const fw_frames *frames = &graph->selection->profile->frames;
    g_autofree double *selves = g_new0(double, fw_frames_count(frames));
    for (fw_frame_id id = 1; id < fw_frames_count(frames); id++)
        selves[fw_frames_function(frames, id)] += graph->selves[id];

    g_autofree char *caption = fw_graph_caption(graph, page);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s%s%s", graph->settings.view->title, *caption ? " of " : "", caption);
    if (graph->finding && !page->bare)
        g_string_append_printf(text, ". %.*s", (int)strlen(graph->finding) - 1, graph->finding);
    if (graph->selection->total > 0)
        g_string_append(text, ". Heaviest by self weight");
    for (int i = 0; i < HEAVIEST; i++) {
        fw_frame_id id = fw_heaviest_frame(frames, selves);
        g_autofree char *name = fw_excerpt(fw_slice_of(fw_frames_get(frames, id)->name));
        if (id != FW_ROOT_FRAME)
            g_string_append_printf(text, "%s %s %s", i ? "," : ":", name,
                                   fw_format_share(selves[id], graph->whole, 1).text);
        selves[id] = 0;
    }
    return fw_printable(g_string_append_c(text, '.')->str);
}
