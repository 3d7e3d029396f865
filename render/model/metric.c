#include "model/metric.h"

#include <glib.h>

const char *fw_role_name(fw_role role)
{
    static const char *const names[] = {
        [FW_ROLE_WEIGHT] = "weight",
        [FW_ROLE_SAMPLES] = "samples",
        [FW_ROLE_CALLS] = "calls",
        [FW_ROLE_SIGNED] = "signed",
    };
    return names[role];
}

fw_role fw_role_named(fw_slice name)
{
    fw_role role = FW_ROLE_SIGNED;
    while (role > FW_ROLE_WEIGHT && !fw_slice_is(name, fw_role_name(role)))
        role--;
    return role;
}

bool fw_metric_agrees(const fw_metric *a, const fw_metric *b)
{
    return a->unit == b->unit && g_str_equal(a->label, b->label);
}

double fw_metric_unread(const fw_metric *metric)
{
    double sum = 0;
    for (int i = 0; i < FW_UNREAD_COUNT; i++)
        sum += metric->unread[i];
    return sum;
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

    /* Only the labels that readers give are known to be regular plurals. */
    static const char *const plurals[] = {"samples", "calls", "events", NULL};
    bool is_one = value == 1 && g_strv_contains(plurals, metric->label);
    return g_strdup_printf("%s %.*s", figure.text, (int)strlen(metric->label) - is_one,
                           metric->label);
}
