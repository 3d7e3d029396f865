/* A profile's boxes are coloured by group, and labelled with their share or their duration. */
#include "layout/graph.h"

/* flamegraph.pl's wording, which other scripts parse: "1 samples", and "100%" for the root. */
char *fw_weight_tooltip(const fw_graph *graph, const char *name, const fw_span *span,
                        const char *more)
{
    const fw_chart *chart = graph->chart;
    const fw_metric *metric = chart ? &chart->clock : &graph->selection->metric;
    double value = span->value;
    bool is_whole = span->frame == FW_ROOT_FRAME && (!chart || value == chart->length);
    fw_figure share =
        fw_format_share(value, chart ? chart->length : graph->whole, is_whole ? 0 : 2);
    fw_figure figure = fw_format_value(graph->settings.factor ? round(value) : value, metric->unit);
    return g_strconcat(name, " (", figure.text, *metric->label ? " " : "", metric->label, ", ",
                       share.text, is_whole ? "" : more, ")", NULL);
}

static char *tooltip(const fw_graph *graph, const char *name, const fw_span *span,
                     G_GNUC_UNUSED bool is_absent)
{
    return fw_weight_tooltip(graph, name, span, "");
}

static fw_figure figure(const fw_graph *graph, const fw_span *span, G_GNUC_UNUSED bool is_absent)
{
    return graph->chart ? fw_format_value(span->value, graph->chart->clock.unit)
                        : fw_format_share(span->value, graph->whole, 1);
}

static char *amount(const fw_graph *graph, const fw_span *span, G_GNUC_UNUSED bool is_self)
{
    g_autofree char *weight = fw_metric_describe(&graph->selection->metric, span->value);
    return g_strdup_printf("%s (%s)", weight, figure(graph, span, false).text);
}

static fw_colour fill(const fw_graph *graph, const fw_span *span, bool *is_grey)
{
    *is_grey = fw_palette_is_grey(graph->palette, span->frame);
    return fw_palette_fill(graph->palette, span->frame);
}

static GArray *legend(const fw_graph *graph, const double *self, const bool *is_drawn)
{
    if (!graph->is_lit)
        return fw_palette_legend(graph->palette, self, is_drawn);

    /* Only matches have a colour, and the caption gives their share. */
    uint32_t count = fw_frames_count(&graph->selection->profile->frames);
    g_autofree double *none = g_new0(double, count);
    g_autofree bool *is_coloured = g_new0(bool, count);
    for (fw_frame_id id = 1; id < count; id++)
        is_coloured[id] =
            is_drawn[id] && graph->is_lit[id] && !fw_palette_is_grey(graph->palette, id);
    return fw_palette_legend(graph->palette, none, is_coloured);
}

const fw_encoding fw_encoding_of_weights = {tooltip, figure, amount, fill, legend};
