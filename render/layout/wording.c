#include "layout/wording.h"

#include <math.h>

static bool is_on_shown_side(const fw_graph *graph, const fw_span *span)
{
    return span->change.weights[graph->diff->comparison->shown] > 0;
}

/* As flamegraph.pl has it, a share of the whole; but of the total weight, not of the self. */
static fw_figure signed_share(const fw_graph *graph, const fw_span *span)
{
    const fw_comparison *c = graph->diff->comparison;
    double delta = fw_change_ratio(c, span->change) == 0
                       ? 0
                       : fw_change_scaled(c, span->change, FW_AFTER) -
                             fw_change_scaled(c, span->change, FW_BEFORE);
    fw_figure figure;
    g_snprintf(figure.text, sizeof figure.text, "; %s%s",
               delta > 0   ? "+"
               : delta < 0 ? "-"
                           : "",
               fw_format_share(fabs(delta), graph->whole, 2).text);
    return figure;
}

/* Scaled weights are found on neither side, so they are given as shares. */
static bool is_scaled(const fw_graph *graph)
{
    const double *scales = graph->diff->comparison->scales;
    return scales[FW_BEFORE] != scales[FW_AFTER];
}

/* Scripts that parse tooltips must not take these for weight. */
static char *absent_tooltip(const fw_graph *graph, const char *name, const fw_span *span)
{
    g_autofree char *amount = is_scaled(graph)
                                  ? g_strdup(fw_format_share(span->value, graph->whole, 1).text)
                                  : fw_metric_describe(&graph->selection->metric, span->value);
    const char *word = fw_absent_word(graph->diff->comparison);
    return g_strdup_printf(is_on_shown_side(graph, span) ? "%s (in %s stacks: %s)" : "%s (%s: %s)",
                           name, word, amount);
}

static bool is_difference(const fw_graph *graph)
{
    return graph->diff && graph->diff->comparison->is_difference;
}

/* flamegraph.pl's wording, which other scripts parse: "1 samples", and "100%" for the root. */
char *fw_tooltip(const fw_graph *graph, const char *name, const fw_span *span, bool is_absent)
{
    if (is_difference(graph)) {
        g_autofree char *text = fw_describe_difference(&graph->selection->metric, span->change);
        return g_strconcat(name, " (", text, ")", NULL);
    }
    if (is_absent)
        return absent_tooltip(graph, name, span);
    const fw_chart *chart = graph->chart;
    const fw_metric *metric = chart ? &chart->clock : &graph->selection->metric;
    double value = span->value;
    bool is_whole = span->frame == FW_ROOT_FRAME && (!chart || value == chart->length);
    fw_figure share =
        fw_format_share(value, chart ? chart->length : graph->whole, is_whole ? 0 : 2);
    fw_figure figure = fw_format_value(graph->settings.factor ? round(value) : value, metric->unit);
    fw_figure change = graph->diff && !is_whole ? signed_share(graph, span) : (fw_figure){""};
    return g_strconcat(name, " (", figure.text, *metric->label ? " " : "", metric->label, ", ",
                       share.text, change.text, ")", NULL);
}

fw_figure fw_box_figure(const fw_graph *graph, const fw_span *span, bool is_absent)
{
    if (graph->chart)
        return fw_format_value(span->value, graph->chart->clock.unit);
    if (!graph->diff)
        return fw_format_share(span->value, graph->whole, 1);
    if (is_absent && span->frame == FW_ROOT_FRAME)
        return is_scaled(graph) ? fw_format_share(span->value, graph->whole, 1)
                                : fw_format_value(span->value, graph->selection->metric.unit);
    if (is_absent && is_on_shown_side(graph, span))
        return (fw_figure){""};
    if (is_difference(graph))
        return fw_format_difference(graph->selection->metric.unit, span->change.weights[FW_BEFORE],
                                    span->change.weights[FW_AFTER]);
    return fw_format_change(fw_change_ratio(graph->diff->comparison, span->change));
}

/* Of a diff, both sides. */
static char *describe_weight(const fw_graph *graph, const fw_span *span)
{
    const fw_metric *metric = &graph->selection->metric;
    if (!graph->diff)
        return fw_metric_describe(metric, span->value);
    if (is_difference(graph))
        return fw_describe_difference(metric, span->change);
    g_autofree char *after = fw_metric_describe(metric, span->change.weights[FW_AFTER]);
    return g_strconcat(fw_format_value(span->change.weights[FW_BEFORE], metric->unit).text, " to ",
                       after, NULL);
}

char *fw_bar_figures(const fw_graph *graph, const fw_span *total, const fw_span *self)
{
    g_autofree char *total_text = describe_weight(graph, total);
    g_autofree char *self_text = describe_weight(graph, self);
    fw_figure self_figure =
        graph->diff && !is_difference(graph)
            ? fw_format_self_change(fw_change_ratio(graph->diff->comparison, self->change))
            : fw_box_figure(graph, self, false);
    return g_strdup_printf("total %s (%s) · self %s (%s)", total_text,
                           fw_box_figure(graph, total, false).text, self_text, self_figure.text);
}
