/* `diff` as a table: real changes first, and the rest in one line. */
#include "report/diff.h"

#include "report/function_columns.h"
#include "report/reasons.h"

#include <math.h>

enum {
    DEFAULT_ROWS = 20
};

/* As measured, which is by time even where samples are judged. NAN if there are no sides. */
static double measured_ratio(const fw_comparison *c, fw_change change)
{
    return c->is_difference ? NAN
                            : fw_ratio(change.weights[FW_BEFORE] * c->scales[FW_BEFORE],
                                       change.weights[FW_AFTER] * c->scales[FW_AFTER]);
}

static bool is_noise(const fw_changed *function, fw_movement movement)
{
    return function->standing != FW_STANDING_LEFT_OUT && movement.direction == 0 &&
           movement.shift != 0;
}

static const char *status_of(const fw_comparison *c, const fw_changed *function,
                             fw_movement movement)
{
    double ratio = fw_change_ratio(c, *movement.amounts);
    if (function->standing == FW_STANDING_LEFT_OUT)
        return "ignored";
    if (!c->is_difference && (isinf(ratio) || ratio == -1))
        return ratio > 0 ? "new" : "removed";
    if (movement.direction != 0)
        return movement.direction > 0 ? "grew" : "shrank";
    return measured_ratio(c, *movement.amounts) == 0 || c->is_difference ? "same" : "noise";
}

static double finite_or_unknown(double ratio)
{
    return isfinite(ratio) ? ratio : NAN;
}

void fw_add_side_columns(fw_table *table, fw_unit unit)
{
    const fw_column columns[] = {
        {"self", NULL, FW_COLUMN_VALUE, unit, .group = "before"},
        {"total", NULL, FW_COLUMN_VALUE, unit, .group = "before"},
        {"self", NULL, FW_COLUMN_VALUE, unit, .group = "after"},
        {"total", NULL, FW_COLUMN_VALUE, unit, .group = "after"},
        {"change", NULL, .type = FW_COLUMN_VALUE},
    };
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
}

void fw_add_side_cells(fw_table *table, const fw_comparison *comparison, const fw_change *self,
                       fw_change total)
{
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        fw_table_add_number(table, self ? self->weights[side] : NAN);
        fw_table_add_number(table, total.weights[side]);
    }
    bool has_before = !isnan(total.weights[FW_BEFORE]);
    fw_table_add_number(table,
                        has_before ? finite_or_unknown(measured_ratio(comparison, total)) : NAN);
}

static void add_columns(fw_table *table, fw_unit unit, bool has_sides)
{
    const fw_column columns[] = {
        {"status", NULL, .type = FW_COLUMN_WORD},
        {"self_change", NULL, .type = FW_COLUMN_VALUE},
        {"self_status", NULL, .type = FW_COLUMN_WORD},
        {"judged_change", NULL, .type = FW_COLUMN_VALUE},
        {"finding", NULL, .type = FW_COLUMN_WORD},
        {NULL, has_sides ? "Self was" : "Self shrank", .type = FW_COLUMN_FIGURE},
        {.type = FW_COLUMN_BAR, .whole = 1},
        {NULL, has_sides ? "Self now" : "Self grew", .type = FW_COLUMN_FIGURE},
        {.type = FW_COLUMN_BAR, .whole = 1},
        {NULL, "Change", .type = FW_COLUMN_FIGURE},
        {NULL, has_sides ? "Total was" : "Total shrank", .type = FW_COLUMN_FIGURE},
        {NULL, has_sides ? "Total now" : "Total grew", .type = FW_COLUMN_FIGURE},
        {NULL, "Change", .type = FW_COLUMN_FIGURE},
    };
    fw_add_name_column(table);
    fw_add_side_columns(table, unit);
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
    fw_add_function_columns(table, "Function");
}

static void add_figures(fw_table *table, const fw_selection *selection, const fw_changed *function,
                        bool is_self)
{
    const fw_comparison *c = &selection->comparison;
    fw_movement movement = is_self ? function->self : function->total;
    double weights[FW_SIDES];
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        weights[side] = fw_change_scaled(c, *movement.amounts, side);
        double whole = fw_change_scaled(c, c->whole, side);
        fw_table_add_text(table, fw_format_side(selection, side, weights[side], whole).text);
        if (is_self) /* both bars are at one scale */
            fw_table_add_number(table,
                                weights[side] /
                                    MAX(whole, fw_change_scaled(c, c->whole, fw_other_side(side))));
    }
    double ratio = fw_ratio(weights[FW_BEFORE], weights[FW_AFTER]);
    fw_figure figure =
        c->is_difference
            ? fw_format_difference(selection->metric.unit, weights[FW_BEFORE], weights[FW_AFTER])
            : (is_self ? fw_format_self_change : fw_format_change)(ratio);
    g_autofree char *change =
        g_strconcat(is_noise(function, movement) ? "~" : "", figure.text, NULL);
    fw_table_add_text(table, weights[FW_BEFORE] == 0 && weights[FW_AFTER] == 0 ? "" : change);
}

static void add_row(fw_table *table, const fw_selection *selection, const fw_changed *function)
{
    static const char *const findings[FW_STANDINGS] = {"regression", "improvement", "", ""};
    const fw_comparison *c = &selection->comparison;
    bool is_judged = !c->is_difference && function->standing != FW_STANDING_LEFT_OUT;
    fw_table_add_text(table, function->frame->name);
    fw_add_side_cells(table, c, function->self.amounts, *function->total.amounts);
    fw_table_add_text(table, status_of(c, function, function->total));
    fw_table_add_number(table, finite_or_unknown(measured_ratio(c, *function->self.amounts)));
    fw_table_add_text(table, status_of(c, function, function->self));
    fw_table_add_number(table, is_judged ? finite_or_unknown(function->total.net_ratio) : NAN);
    fw_table_add_text(table, findings[function->standing]);
    add_figures(table, selection, function, true);
    add_figures(table, selection, function, false);
    fw_add_function_cells(table, selection, function->frame);
}

static json_t *pack_sides(double before, double after)
{
    return json_pack("{s:o, s:o}", "before", fw_number_to_json(before), "after",
                     fw_number_to_json(after));
}

static void add_facts(fw_report *report, const fw_selection *selection)
{
    const fw_comparison *c = &selection->comparison;
    double ratio = fw_ratio(c->whole.weights[FW_BEFORE], c->whole.weights[FW_AFTER]);
    fw_report_add_fact(report, "before", c->whole.weights[FW_BEFORE]);
    fw_report_add_fact(report, "after", c->whole.weights[FW_AFTER]);
    if (c->is_difference)
        json_object_set_new(report->facts, "only_differences", json_true());
    else if (isfinite(ratio))
        fw_report_add_fact(report, "change", ratio);
    json_object_set_new(report->facts, "normalized", json_boolean(selection->settings.normalize));
    json_object_set_new(report->facts, "runs", pack_sides(c->runs[FW_BEFORE], c->runs[FW_AFTER]));
    if (fw_comparison_has_samples(c))
        json_object_set_new(report->facts, "samples",
                            pack_sides(c->whole.samples[FW_BEFORE], c->whole.samples[FW_AFTER]));
}

static size_t count_real(const GArray *ranking)
{
    size_t count = 0;
    while (count < ranking->len &&
           g_array_index(ranking, fw_changed, count).standing < FW_STANDING_STEADY)
        count++;
    return count;
}

static void add_table(fw_report *report, const fw_judgement *judgement, const GArray *ranking)
{
    const fw_selection *selection = judgement->ledger->selection;
    const char *const sections[FW_STANDINGS] = {
        "more that grew",
        "that shrank",
        judgement->noise.method == FW_METHOD_LIMIT ? "unchanged" : "within noise",
        "not judged",
    };
    fw_table *table = fw_report_add_table(report, "functions", FW_FOR_ALL);
    fw_table_limit(table, report->settings->top, MIN(count_real(ranking), DEFAULT_ROWS));
    add_columns(table, selection->metric.unit, !selection->comparison.is_difference);

    const fw_changed *functions = (const void *)ranking->data;
    bool shows_noise = false;
    unsigned row = 0;
    for (fw_standing standing = 0; standing < FW_STANDINGS; standing++) {
        for (; row < ranking->len && functions[row].standing == standing; row++) {
            const fw_changed *f = &functions[row];
            add_row(table, selection, f);
            shows_noise |=
                row < table->rows_for_people && (is_noise(f, f->self) || is_noise(f, f->total));
        }
        fw_table_end_section(table, sections[standing]);
    }
    if (shows_noise)
        fw_report_add_remark(report, "A tilde marks a change that is within noise.");
}

static json_t *list_patterns(const fw_pattern *patterns)
{
    json_t *list = json_array();
    for (const fw_pattern *p = patterns; p; p = p->next)
        json_array_append_new(list, json_string(g_regex_get_pattern(p->regex)));
    return list;
}

/* Wherever the judgement rests on other figures than the files' own. */
static void explain_judgement(fw_report *report, const fw_judgement *judgement)
{
    const double slight_drift = 0.02;
    const fw_ledger *ledger = judgement->ledger;
    const fw_selection *selection = ledger->selection;
    if (fw_comparison_is_by_samples(&selection->comparison))
        fw_report_add_remark(
            report, "Changes are judged by samples, each timed at the usual interval, since "
                    "V8 bills a stall to whichever function was running.");
    double ratio = fw_ratio(ledger->whole[FW_BEFORE], ledger->whole[FW_AFTER]);
    if (isfinite(ratio) && !selection->settings.normalize && !selection->comparison.is_difference)
        fw_report_add_fact(report, "judged_change", ratio);
    double drift = selection->settings.normalize ? 1 : judgement->noise.counting.drift;
    fw_report_add_fact(report, "drift", drift - 1);
    if (fabs(drift - 1) >= slight_drift) {
        g_autofree char *remark =
            g_strdup_printf("Most functions moved by %s together, as the speed of a machine does; "
                            "each is judged net of that.",
                            fw_format_change(drift - 1).text);
        fw_report_add_remark(report, remark);
    }
    if (ledger->left_out.has_idle)
        fw_report_add_remark(report, "Idle time is not judged.");
    if (ledger->left_out.has_ignored)
        json_object_set_new(report->facts, "ignored", list_patterns(judgement->ignore));
}

void fw_add_changes(fw_report *report, const fw_judgement *judgement, const fw_amounts *amounts)
{
    g_autoptr(GArray) ranking = fw_list_changes(judgement, amounts);
    add_facts(report, judgement->ledger->selection);
    add_table(report, judgement, ranking);
    explain_judgement(report, judgement);
}

bool fw_build_diff(fw_report *report, const fw_selection *selection, G_GNUC_UNUSED fw_error **error)
{
    const fw_judgement *judgement = report->judgement;
    g_auto(fw_amounts) amounts = fw_amounts_new(judgement->ledger);
    fw_add_changes(report, judgement, &amounts);
    g_autofree char *ignored = fw_describe_ignored(judgement);
    if (ignored)
        fw_report_add_remark(report, ignored);
    if (judgement->noise.method == FW_METHOD_LIMIT && !selection->comparison.is_difference)
        fw_report_add_remark(report, "There are no sample counts, so noise is not marked.");
    return true;
}
