#include "transform/caption.h"

#include "transform/redaction.h"

#include <math.h>

static char *name_inputs(const fw_selection *selection)
{
    const fw_profile *profile = selection->profile;
    if (!selection->is_diff || !*profile->earlier_title)
        return fw_profile_title(profile);
    if (g_str_equal(profile->earlier_title, profile->title))
        return g_strconcat(profile->title, ", before and after", NULL);
    return selection->comparison.shown == FW_AFTER
               ? g_strconcat(profile->earlier_title, " to ", profile->title, NULL)
               : g_strconcat(profile->title, " to ", profile->earlier_title, NULL);
}

char *fw_caption_title(const fw_selection *selection)
{
    return fw_redact(name_inputs(selection), &selection->settings);
}

/* A figure; of a diff, those of both sides in their order. */
static void append_figures(GString *caption, const fw_selection *selection, double own,
                           double other)
{
    fw_unit unit = selection->metric.unit;
    bool is_later = selection->comparison.shown == FW_AFTER;
    if (selection->comparison.is_difference)
        g_string_append(
            caption,
            fw_format_difference(unit, is_later ? other : own, is_later ? own : other).text);
    else if (selection->is_diff)
        g_string_append_printf(caption, "%s to %s",
                               fw_format_value(is_later ? other : own, unit).text,
                               fw_format_value(is_later ? own : other, unit).text);
    else
        g_string_append(caption, fw_format_value(own, unit).text);
}

static void append_value(GString *caption, const char *lead, const fw_metric *metric, double value)
{
    g_autofree char *text = fw_metric_describe(metric, value);
    g_string_append_printf(caption, "%s%s", lead, text);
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
static char *describe_outside(fw_time_limits range)
{
    g_autofree char *from = describe_instant(range.from);
    g_autofree char *to = describe_instant(range.to);
    bool has_from = range.from.type != FW_INSTANT_NONE;
    if (range.to.type == FW_INSTANT_NONE) /* it may have been read with other options */
        return has_from ? g_strconcat("before ", from, NULL) : g_strdup("outside the time range");
    return has_from ? g_strdup_printf("outside %s to %s", from, to)
                    : g_strconcat("after ", to, NULL);
}

/* A pattern is quoted only if it names what is kept: to quote any other would undo its work. */
static void append_reasons(GString *caption, const fw_selection *selection)
{
    const fw_select_settings *settings = &selection->settings;
    g_autofree char *outside = describe_outside(settings->range);
    bool may_quote = !selection->removed.hides_focus;
    const struct {
        const char *words;
        const fw_pattern *patterns;
    } reasons[FW_FILTER_COUNT] = {
        [FW_FILTER_LABEL] = {"with other labels", NULL},
        [FW_FILTER_TIME] = {outside, NULL},
        [FW_FILTER_THREAD] = {"on other threads", NULL},
        [FW_FILTER_FOCUS] = {"outside the focus", may_quote ? settings->focus : NULL},
        [FW_FILTER_EXCLUDE] = {"excluded", NULL},
        [FW_FILTER_ROOT] = {"outside the root", may_quote ? settings->root : NULL},
        [FW_FILTER_IDLE] = {"idle", NULL},
    };
    const char *separator = ": ";
    for (fw_filter filter = 0; filter < FW_FILTER_COUNT; filter++) {
        const fw_removed *removed = &selection->removed;
        if (removed->weights[filter] == 0 && removed->other_side[filter] == 0)
            continue;
        g_string_append(caption, separator);
        append_figures(caption, selection, removed->weights[filter], removed->other_side[filter]);
        g_string_append_printf(caption, " %s", reasons[filter].words);
        g_autofree char *patterns = fw_pattern_list(reasons[filter].patterns);
        if (reasons[filter].patterns)
            g_string_append_printf(caption, " (%s)", patterns);
        separator = ", ";
    }
}

static void append_amounts(GString *caption, const fw_selection *selection)
{
    const fw_profile *profile = selection->profile;
    const fw_metric *metric = &selection->metric;
    bool is_whole = !fw_selection_has_dropped(selection);
    if (is_whole) {
        append_value(caption, "", metric, selection->total);
    } else {
        g_string_append(caption, fw_format_value(selection->total, metric->unit).text);
        append_value(caption, " of ", metric, selection->original_total);
        append_reasons(caption, selection);
    }

    int samples = metric->companions[FW_COMPANION_SAMPLES];
    if (samples != FW_NO_METRIC)
        append_value(caption, is_whole ? " in " : " · ", fw_profile_metric(profile, samples),
                     fw_tree_total(&profile->tree, samples));
    int before = selection->before;
    if (before != FW_NO_METRIC) {
        append_value(caption, is_whole ? " after, " : " · ", metric,
                     fw_tree_total(&profile->tree, before));
        g_string_append(caption, " before");
    }
}

/* "100 to 60 samples (-40%)". The totals' own change is given even if shares are compared. */
static void append_change(GString *caption, const fw_selection *selection)
{
    const fw_comparison *c = &selection->comparison;
    const fw_metric *metric = &selection->metric;
    g_string_append(
        caption,
        fw_format_value(fw_round_mean(c, FW_BEFORE, c->whole.weights[FW_BEFORE]), metric->unit)
            .text);
    append_value(caption, " to ", metric, fw_round_mean(c, FW_AFTER, c->whole.weights[FW_AFTER]));
    double ratio = fw_ratio(c->whole.weights[FW_BEFORE], c->whole.weights[FW_AFTER]);
    double by_samples = selection->settings.normalize ? ratio : fw_change_ratio(c, c->whole);
    g_string_append_printf(caption, " (%s", fw_format_change(ratio).text);
    if (fabs(by_samples - ratio) > 0.02)
        g_string_append_printf(caption, "; %s in samples", fw_format_change(by_samples).text);
    g_string_append_c(caption, ')');

    if (c->runs[FW_BEFORE] > 1 || c->runs[FW_AFTER] > 1)
        g_string_append_printf(caption, " · mean of %d and %d runs", c->runs[FW_BEFORE],
                               c->runs[FW_AFTER]);
    const fw_metric *recorded = fw_profile_metric(selection->profile, selection->column);
    if (fw_comparison_has_samples(c) && !g_str_equal(recorded->label, "samples"))
        g_string_append_printf(caption, " · from %s and %s samples",
                               fw_format_count(c->whole.samples[FW_BEFORE]).text,
                               fw_format_count(c->whole.samples[FW_AFTER]).text);
    if (selection->settings.normalize)
        g_string_append(caption, " · shares compared");
    if (fw_selection_has_dropped(selection))
        append_reasons(g_string_append(caption, " · left out"), selection);
}

/* A file of differences has no sides to give, whether or not it is shown as a diff. */
static void append_difference(GString *caption, const fw_selection *selection)
{
    int shrunk = selection->before;
    double shrank = shrunk != FW_NO_METRIC ? fw_tree_total(&selection->profile->tree, shrunk) : 0;
    fw_change whole = {.weights = {[FW_BEFORE] = shrank, [FW_AFTER] = selection->total}};
    g_autofree char *text = fw_describe_difference(
        &selection->metric, selection->is_diff ? selection->comparison.whole : whole);
    g_string_append(caption, text);
    if (fw_selection_has_dropped(selection))
        append_reasons(g_string_append(caption, " · left out"), selection);
}

static void append_hidden(GString *caption, const fw_selection *selection)
{
    unsigned names = selection->removed.hidden_names;
    g_autofree char *kinds = fw_kinds_list(selection->settings.hide_kinds);
    g_string_append(caption, " · hidden: ");
    if (names > 0)
        g_string_append_printf(caption, "%s name%s%s", fw_format_count(names).text,
                               names > 1 ? "s" : "", *kinds ? ", " : "");
    if (*kinds)
        g_string_append_printf(caption, "%s frames", kinds);
}

char *fw_caption_totals(const fw_selection *selection)
{
    GString *caption = g_string_new(NULL);
    if (selection->metric.is_difference)
        append_difference(caption, selection);
    else
        (selection->is_diff ? append_change : append_amounts)(caption, selection);
    const fw_metric *recorded = fw_profile_metric(selection->profile, selection->column);
    if (!g_str_equal(recorded->name, fw_metric_unit_word(recorded)))
        g_string_append_printf(caption, " · %s", recorded->name);
    if (recorded->is_partial)
        g_string_append(caption, " · not in every input");
    if (selection->removed.has_hidden)
        append_hidden(caption, selection);
    if (selection->has_folded)
        g_string_append(caption, " · recursion folded");
    return fw_redact(g_string_free(caption, FALSE), &selection->settings);
}
