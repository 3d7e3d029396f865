/* A diff's boxes are coloured and labelled by their change. */
#include "layout/graph.h"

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

static char *tooltip(const fw_graph *graph, const char *name, const fw_span *span, bool is_absent)
{
    if (graph->diff->comparison->is_difference) {
        g_autofree char *text = fw_describe_difference(&graph->selection->metric, span->change);
        return g_strconcat(name, " (", text, ")", NULL);
    }
    return is_absent ? absent_tooltip(graph, name, span)
                     : fw_weight_tooltip(graph, name, span, signed_share(graph, span).text);
}

static fw_figure figure(const fw_graph *graph, const fw_span *span, bool is_absent)
{
    fw_unit unit = graph->selection->metric.unit;
    if (is_absent && span->frame == FW_ROOT_FRAME)
        return is_scaled(graph) ? fw_format_share(span->value, graph->whole, 1)
                                : fw_format_value(span->value, unit);
    if ((is_absent && is_on_shown_side(graph, span)) || !fw_change_direction(graph->diff, span))
        return (fw_figure){""};
    if (graph->diff->comparison->is_difference)
        return fw_format_difference(unit, span->change.weights[FW_BEFORE],
                                    span->change.weights[FW_AFTER]);
    return fw_format_change(fw_change_ratio(graph->diff->comparison, span->change));
}

static fw_figure share_of(const fw_comparison *c, const fw_span *span, fw_side side)
{
    return fw_format_share(fw_change_scaled(c, span->change, side),
                           fw_change_scaled(c, c->whole, side), 2);
}

static char *amount(const fw_graph *graph, const fw_span *span, bool is_self)
{
    const fw_comparison *c = graph->diff->comparison;
    const fw_metric *metric = &graph->selection->metric;
    if (c->is_difference) {
        g_autofree char *text = fw_describe_difference(metric, span->change);
        return g_strdup_printf("%s (%s)", text,
                               fw_format_difference(metric->unit, span->change.weights[FW_BEFORE],
                                                    span->change.weights[FW_AFTER])
                                   .text);
    }
    fw_figure change =
        (is_self ? fw_format_self_change : fw_format_change)(fw_change_ratio(c, span->change));
    if (graph->selection->settings.normalize)
        return g_strdup_printf("%s to %s (%s)", share_of(c, span, FW_BEFORE).text,
                               share_of(c, span, FW_AFTER).text, change.text);
    g_autofree char *after = fw_metric_describe(metric, span->change.weights[FW_AFTER]);
    return g_strdup_printf("%s to %s (%s)",
                           fw_format_value(span->change.weights[FW_BEFORE], metric->unit).text,
                           after, change.text);
}

static fw_colour fill(const fw_graph *graph, const fw_span *span, bool *is_grey)
{
    int level = fw_change_level(graph->diff, span);
    *is_grey = level == FW_LEVEL_UNCHANGED;
    return fw_change_entry(graph->diff, level).colour;
}

static GArray *legend(const fw_graph *graph, G_GNUC_UNUSED const double *self,
                      G_GNUC_UNUSED const bool *is_drawn)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(fw_legend_entry));
    for (int level = FW_CHANGE_LEVELS; level-- > 0;) {
        fw_legend_entry entry = fw_change_entry(graph->diff, level);
        g_array_append_val(entries, entry);
    }
    return entries;
}

const fw_encoding fw_encoding_of_changes = {tooltip, figure, amount, fill, legend};
