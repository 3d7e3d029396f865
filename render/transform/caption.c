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

static bool has_dropped(const fw_selection *selection)
{
    for (fw_filter filter = 0; filter < FW_FILTER_COUNT; filter++)
        if (selection->removed.weights[filter] != 0)
            return true;
    return false;
}

/* As it was given, since figures rounded to two decimals could make both ends of a range alike. */
static char *describe_instant(fw_instant instant)
{
    static const char *const units[] = {" ns", " µs", " ms", " s"};
    const char *suffix = instant.type == FW_INSTANT_PERCENT ? "%" : "";
    double scale = 1;
    if (instant.type == FW_INSTANT_TIME && instant.amount > 0) {
        size_t unit = 0;
        for (; unit + 1 < G_N_ELEMENTS(units) && instant.amount >= scale * 1000; unit++)
            scale *= 1000;
        suffix = units[unit];
    }
    g_autofree char *number = fw_format_exactly(instant.amount / scale);
    return g_strconcat(number, suffix, NULL);
}

/* Where the weight lies that the range left out. */
static char *describe_outside(const fw_options *options)
{
    g_autofree char *from = describe_instant(options->from);
    g_autofree char *to = describe_instant(options->to);
    bool has_from = options->from.type != FW_INSTANT_NONE;
    if (options->to.type == FW_INSTANT_NONE) /* it may have been read with other options */
        return has_from ? g_strconcat("before ", from, NULL) : g_strdup("outside the time range");
    return has_from ? g_strdup_printf("outside %s to %s", from, to)
                    : g_strconcat("after ", to, NULL);
}

static void append_dropped(GString *caption, const fw_selection *selection)
{
    const fw_options *options = selection->options;
    g_autofree char *outside = describe_outside(options);
    const struct {
        const char *words;
        const fw_pattern *patterns;
    } reasons[FW_FILTER_COUNT] = {
        [FW_FILTER_LABEL] = {"with other labels", NULL},
        [FW_FILTER_TIME] = {outside, NULL},
        [FW_FILTER_THREAD] = {"on other threads", NULL},
        [FW_FILTER_FOCUS] = {"outside the focus", options->focus},
        [FW_FILTER_EXCLUDE] = {"excluded", options->exclude},
        [FW_FILTER_ROOT] = {"outside the root", options->root},
        [FW_FILTER_IDLE] = {"idle", NULL},
    };
    fw_unit unit = selection->metric.unit;
    g_string_append(caption, fw_format_value(selection->total, unit).text);
    append_value(caption, " of ", &selection->metric, selection->original_total);

    const char *separator = ":";
    for (fw_filter filter = 0; filter < FW_FILTER_COUNT; filter++) {
        double weight = selection->removed.weights[filter];
        if (weight == 0)
            continue;
        g_string_append_printf(caption, "%s %s %s", separator, fw_format_value(weight, unit).text,
                               reasons[filter].words);
        g_autofree char *patterns = fw_pattern_list(reasons[filter].patterns);
        if (reasons[filter].patterns)
            g_string_append_printf(caption, " (%s)", patterns);
        separator = ",";
    }
}

static void append_amounts(GString *caption, const fw_selection *selection)
{
    const fw_profile *profile = selection->profile;
    const fw_metric *metric = &selection->metric;
    bool is_whole = !has_dropped(selection);
    if (is_whole)
        append_value(caption, "", metric, selection->total);
    else
        append_dropped(caption, selection);

    int samples = metric->companions[FW_COMPANION_SAMPLES];
    if (samples != FW_NO_METRIC)
        append_value(caption, is_whole ? " in " : " · ", fw_profile_metric(profile, samples),
                     fw_tree_total(&profile->tree, samples));
    int before = metric->companions[FW_COMPANION_BEFORE];
    if (before != FW_NO_METRIC) {
        append_value(caption, is_whole ? " after, " : " · ", metric,
                     fw_tree_total(&profile->tree, before));
        g_string_append(caption, " before");
    }
}

static void append_hidden(GString *caption, const fw_options *options)
{
    g_autofree char *patterns = fw_pattern_list(options->hide);
    g_autofree char *kinds = fw_kinds_list(options->hide_kinds);
    g_string_append_printf(caption, " · hidden: %s%s%s%s", patterns,
                           *patterns && *kinds ? ", " : "", kinds, *kinds ? " frames" : "");
}

char *fw_caption_totals(const fw_selection *selection)
{
    GString *caption = g_string_new(NULL);
    append_amounts(caption, selection);
    const fw_metric *recorded = fw_profile_metric(selection->profile, selection->column);
    if (!g_str_equal(recorded->name, fw_metric_unit_word(recorded)))
        g_string_append_printf(caption, " · %s", recorded->name);
    if (selection->removed.has_hidden)
        append_hidden(caption, selection->options);
    if (selection->has_folded)
        g_string_append(caption, " · recursion folded");
    return g_string_free(caption, FALSE);
}
