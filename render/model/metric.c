#include "model/metric.h"

#include <glib.h>

bool fw_metric_agrees(const fw_metric *a, const fw_metric *b)
{
    return a->unit == b->unit && g_str_equal(a->label, b->label);
}

const char *fw_metric_unit_word(const fw_metric *metric)
{
    return metric->unit == FW_UNIT_COUNT ? metric->label : fw_unit_name(metric->unit);
}

char *fw_metric_describe(const fw_metric *metric, double value)
{
    fw_figure figure = fw_format_value(value, metric->unit);
    if (!*metric->label)
        return g_strdup(figure.text);

    bool one_sample = value == 1 && g_str_equal(metric->label, "samples");
    return g_strconcat(figure.text, " ", one_sample ? "sample" : metric->label, NULL);
}
