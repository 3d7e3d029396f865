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

bool fw_metric_is_general(const fw_metric *metric)
{
    static const char *const names[] = {"time", "samples", "sample", "bytes", NULL};
    return g_strv_contains(names, metric->name);
}

/* In lower case, and without what perf adds to say how it counted: "cycles" for "cycles:uppp". */
static char *quantity_of(const fw_metric *metric)
{
    char *name = g_strdup(metric->name);
    char *terms = strchr(name, '/');
    if (terms && terms[strcspn(terms, "=,")] == '=')
        *terms = '\0';
    char *colon = strrchr(name, ':');
    if (colon && colon[1 + strspn(colon + 1, "ukhIGHpPSDWebR")] == '\0')
        *colon = '\0';
    for (char *letter = name; *letter; letter++)
        *letter = g_ascii_tolower(*letter);
    return name;
}

bool fw_metric_is_like(const fw_metric *a, const fw_metric *b)
{
    g_autofree char *one = quantity_of(a);
    g_autofree char *other = quantity_of(b);
    return fw_metric_agrees(a, b) &&
           (fw_metric_is_general(a) || fw_metric_is_general(b) || g_str_equal(one, other));
}

bool fw_metric_is_cpu_time(const fw_metric *metric)
{
    static const char *const names[] = {"cpu", "cpu-time", "cpu-clock", "task-clock", NULL};
    g_autofree char *quantity = quantity_of(metric);
    return metric->unit == FW_UNIT_NANOSECONDS && g_strv_contains(names, quantity);
}

fw_spelling fw_metric_spelling(const fw_metric *metric)
{
    return metric->spelling.type ? metric->spelling
                                 : (fw_spelling){metric->name, fw_unit_name(metric->unit), 1};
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
