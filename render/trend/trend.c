#include "trend/trend.h"

#include "base/error.h"
#include "base/printable.h"
#include "viewer/picture.h"

#include <math.h>

static const char *name_of(const fw_trend *trend, unsigned at)
{
    return fw_curves_build(&trend->curves, at)->name;
}

static double ratio_of(const fw_shift *shift)
{
    return fw_ratio(shift->levels[0], shift->levels[1]);
}

/* A fit of counts would otherwise show decimals that mean nothing. */
static double rounded(double level)
{
    return level >= 10 ? round(level) : level;
}

static char *describe_change(const fw_trend *trend, const fw_shift *shift)
{
    const fw_metric *metric = &trend->curves.history->metric;
    g_autofree char *after = fw_metric_describe(metric, rounded(shift->levels[1]));
    g_autofree char *when = shift->is_drift
                                ? g_strdup_printf("from %s to %s", name_of(trend, shift->first),
                                                  name_of(trend, shift->last))
                                : g_strconcat("at ", name_of(trend, shift->first), NULL);
    return g_strdup_printf("%s %s%s %s: %s to %s (%s)", shift->is_drift ? "drifted" : "stepped",
                           fw_shift_direction(shift) > 0 ? "up" : "down",
                           shift->curve->is_self ? " in self weight" : "", when,
                           fw_format_value(rounded(shift->levels[0]), metric->unit).text, after,
                           fw_format_change(ratio_of(shift)).text);
}

static void add_builds(const fw_trend *trend)
{
    const fw_history *history = trend->curves.history;
    const fw_column columns[] = {
        {"name", NULL, .type = FW_COLUMN_WORD},
        {"total", NULL, FW_COLUMN_VALUE, .has_nulls = true},
        {"runs", NULL, .type = FW_COLUMN_VALUE},
    };
    fw_table *table = fw_report_add_table(trend->report, "builds", FW_FOR_JSON | FW_FOR_CSV);
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
    for (unsigned i = 0; i < history->builds->len; i++) {
        const fw_build *build = fw_history_build(history, i);
        fw_table_add_text(table, build->name);
        fw_table_add_number(table, build->runs->len > 0 ? build->recorded : NAN);
        fw_table_add_number(table, build->runs->len);
    }
}

static fw_table *add_changes_table(const fw_trend *trend)
{
    const fw_column columns[] = {
        {"name", NULL, .type = FW_COLUMN_NAME},
        {"type", "Type", .type = FW_COLUMN_WORD},
        {"build", "Build", .type = FW_COLUMN_WORD},
        {"last_build", "Until", .type = FW_COLUMN_WORD},
        {"before", NULL, .type = FW_COLUMN_VALUE},
        {"after", NULL, .type = FW_COLUMN_VALUE},
        {"change", NULL, FW_COLUMN_VALUE, .has_nulls = true},
        {"weight", NULL, .type = FW_COLUMN_WORD},
        {"file", NULL, .type = FW_COLUMN_LOCATION},
        {"line", NULL, .type = FW_COLUMN_VALUE},
        {NULL, "Before", FW_COLUMN_VALUE, .unit = trend->curves.history->metric.unit},
        {NULL, "After", FW_COLUMN_VALUE, .unit = trend->curves.history->metric.unit},
        {NULL, "Change", .type = FW_COLUMN_FIGURE},
        {NULL, "Function", .type = FW_COLUMN_NAME},
        {NULL, "Location", FW_COLUMN_LOCATION, .is_linked = true},
    };
    fw_table *table = fw_report_add_table(trend->report, "changes", FW_FOR_ALL);
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
    return table;
}

static void add_change(const fw_trend *trend, fw_table *table, const fw_trend_change *change)
{
    const fw_shift *shift = &change->shift;
    const fw_frame *frame = &change->frame;
    const char *name = *frame->name ? frame->name : "total";
    g_autofree char *location = fw_frame_short_location(frame);
    g_autofree char *reason = describe_change(trend, shift);
    fw_report_add_finding(
        trend->report,
        (fw_finding){*frame->name ? FW_TOPIC_FUNCTION : FW_TOPIC_TOTAL,
                     fw_shift_direction(shift) > 0 ? FW_OUTCOME_FAILED : FW_OUTCOME_PASSED, name,
                     location, reason, frame->file, .line = frame->line});
    fw_table_add_text(table, name);
    fw_table_add_text(table, shift->is_drift ? "drift" : "step");
    fw_table_add_text(table, name_of(trend, shift->first));
    fw_table_add_text(table, shift->is_drift ? name_of(trend, shift->last) : "");
    fw_table_add_number(table, shift->levels[0]);
    fw_table_add_number(table, shift->levels[1]);
    fw_table_add_number(table, isfinite(ratio_of(shift)) ? ratio_of(shift) : NAN);
    fw_table_add_text(table, shift->curve->is_self ? "self" : "total");
    fw_table_add_text(table, frame->file);
    fw_table_add_number(table, frame->line > 0 ? (double)frame->line : NAN);
    fw_table_add_number(table, rounded(shift->levels[0]));
    fw_table_add_number(table, rounded(shift->levels[1]));
    fw_table_add_text(table, fw_format_change(ratio_of(shift)).text);
    fw_table_add_text(table, name);
    fw_table_add_text(table, location);
}

/* The growth that added most, of a function if there is one; or else the largest fall. */
static char *state_answer(const fw_trend *trend)
{
    unsigned count = trend->changes->len;
    unsigned best = 0;
    double most[3] = {-1, -1, -1};
    for (unsigned i = 0; i < count; i++) {
        const fw_trend_change *change = fw_trend_change_at(trend, i);
        double gain = change->shift.levels[1] - change->shift.levels[0];
        const double rank[] = {gain > 0, *change->frame.name != '\0', fabs(gain)};
        size_t at = 0;
        while (at < 2 && rank[at] == most[at])
            at++;
        if (rank[at] > most[at]) {
            best = i;
            memcpy(most, rank, sizeof most);
        }
    }
    if (count == 0)
        return g_strdup_printf("No step or drift is beyond both noise and the limit of %s%%.",
                               fw_format_count(trend->curves.history->judge.max_increase).text);
    const fw_finding *finding = fw_report_finding(trend->report, best);
    g_autofree char *name = fw_excerpt(fw_slice_of(finding->name));
    g_autofree char *others = g_strdup_printf(
        " There %s %u more change%s.", count > 2 ? "are" : "is", count - 1, count > 2 ? "s" : "");
    return g_strconcat(finding->topic == FW_TOPIC_TOTAL ? "The total" : name, " ", finding->reason,
                       ".", count > 1 ? others : "", NULL);
}

static void make_report(fw_trend *trend, const fw_report_settings *settings, bool has_more)
{
    const fw_history *history = trend->curves.history;
    unsigned count = history->builds->len;
    unsigned gaps = count - trend->curves.builds->len;
    g_autofree char *unread = g_strdup_printf(" · %u could not be read", gaps);
    trend->title =
        fw_pool_take(trend->pool, g_strdup_printf("%s to %s", fw_history_build(history, 0)->name,
                                                  fw_history_build(history, count - 1)->name));
    trend->caption = fw_pool_take(trend->pool, fw_printable_take(g_strdup_printf(
                                                   "%s builds · %s%s", fw_format_count(count).text,
                                                   history->metric.name, gaps ? unread : "")));
    g_autofree char *header = g_strconcat(trend->title, ": ", trend->caption, NULL);
    trend->report = fw_pool_keep(
        trend->pool, fw_report_start(settings, header, history->first->format, &history->metric),
        (GDestroyNotify)fw_report_free);
    fw_report_add_fact(trend->report, "max_increase", history->judge.max_increase / 100);
    add_builds(trend);
    fw_table *table = add_changes_table(trend);
    bool is_net = false;
    for (unsigned i = 0; i < trend->changes->len; i++) {
        add_change(trend, table, fw_trend_change_at(trend, i));
        is_net |= fw_trend_change_at(trend, i)->shift.curve->is_net;
    }
    trend->answer = fw_pool_take(trend->pool, state_answer(trend));
    fw_report_add_remark(trend->report, trend->answer);
    if (is_net)
        fw_report_add_remark(
            trend->report,
            history->select.normalize
                ? "A function's figures are its share of the usual total."
                : "A function's figures are net of the machine's speed in each build.");
    if (has_more)
        fw_report_add_remark(trend->report,
                             "There may be slighter changes too; give fewer builds to see them.");
}

static bool check_history(const fw_history *history, fw_error **error)
{
    unsigned read = 0;
    double weight = 0;
    for (unsigned i = 0; i < history->builds->len; i++) {
        read += fw_history_build(history, i)->runs->len > 0;
        weight += fw_history_build(history, i)->total;
    }
    if (read < 2)
        return fw_fail(error, FW_ERROR_INPUT,
                       "a trend needs two builds that can be read, and has %u", read);
    return (weight > 0 && isfinite(weight)) ||
           fw_fail(error, FW_ERROR_INPUT,
                   "the options leave nothing of any build; `flamewright top` lists names");
}

fw_trend *fw_trend_of(const fw_history *history, const fw_graph_settings *graph,
                      const fw_page_settings *page, const fw_report_settings *report,
                      fw_error **error)
{
    if (!check_history(history, error))
        return NULL;
    fw_pool *pool = fw_pool_new();
    g_autoptr(fw_trend) trend =
        FW_POOL_NEW(pool, fw_trend, pool, *graph, *page, .curves = fw_curves_new(pool, history));
    bool has_more = false;
    if (!(trend->changes = fw_find_trend_changes(&trend->curves, &has_more, error)))
        return NULL;
    make_report(trend, report, has_more);
    return g_steal_pointer(&trend);
}

const fw_report *fw_trend_get_report(const fw_trend *trend)
{
    return trend->report;
}

bool fw_trend_write(const fw_trend *trend, fw_output_format format, fw_write_fn *write,
                    void *closure, fw_error **error)
{
    if (format == FW_OUTPUT_HTML) {
        fw_sink sink = fw_sink_open(write, closure);
        bool ok = fw_write_trend_page(trend, &sink, error);
        return fw_sink_finish(&sink, ok ? error : NULL) && ok;
    }
    if (format != FW_OUTPUT_SVG && format != FW_OUTPUT_PNG && format != FW_OUTPUT_PDF)
        return fw_report_write(trend->report, format, write, closure, error);
    g_autoptr(fw_scene) scene = fw_trend_charts(trend, &trend->page, false);
    return fw_picture_write(scene, format, write, closure, error);
}

void fw_trend_free(fw_trend *trend)
{
    fw_pool_free(trend ? trend->pool : NULL);
}
