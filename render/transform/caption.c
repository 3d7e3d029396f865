#include "transform/caption.h"

char *fw_caption_title(const fw_selection *selection)
{
    const fw_profile *profile = selection->profile;
    if (profile->inputs < 2 || !*profile->title)
        return g_strdup(profile->title);
    return g_strdup_printf("%s and %s more", profile->title,
                           fw_format_count(profile->inputs - 1).text);
}

static void append_value(GString *caption, const char *lead, const fw_metric *metric, double value)
{
    g_autofree char *text = fw_metric_describe(metric, value);
    g_string_append_printf(caption, "%s%s", lead, text);
}

char *fw_caption_totals(const fw_selection *selection)
{
    const fw_profile *profile = selection->profile;
    const fw_metric *metric = &selection->metric;
    GString *caption = g_string_new(NULL);
    append_value(caption, "", metric, selection->total);

    int samples = metric->companions[FW_COMPANION_SAMPLES];
    if (samples != FW_NO_METRIC)
        append_value(caption, " in ", fw_profile_metric(profile, samples),
                     fw_tree_total(&profile->tree, samples));
    int before = metric->companions[FW_COMPANION_BEFORE];
    if (before != FW_NO_METRIC)
        append_value(caption, " after, ", metric, fw_tree_total(&profile->tree, before));
    if (before != FW_NO_METRIC)
        g_string_append(caption, " before");

    const fw_metric *recorded = fw_profile_metric(profile, selection->column);
    if (!g_str_equal(recorded->name, fw_metric_unit_word(recorded)))
        g_string_append_printf(caption, " · %s", recorded->name);
    return g_string_free(caption, FALSE);
}
