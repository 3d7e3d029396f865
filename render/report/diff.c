/* `diff` as a table: functions by how much of the change they explain. */
#include "report/diff.h"

#include "report/function_columns.h"

#include <math.h>

enum {
    DEFAULT_ROWS = 20
};

typedef struct row {
    fw_frame_id id;
    const fw_frame *frame;
    fw_growth self, total;
} row;

static double shift_of(fw_growth growth)
{
    return growth.ratio == 0 ? 0 : growth.weights[FW_AFTER] - growth.weights[FW_BEFORE];
}

static int compare_rows(gconstpointer left, gconstpointer right)
{
    const row *a = left;
    const row *b = right;
    const double leads[] = {
        fabs(shift_of(a->self)) - fabs(shift_of(b->self)),
        fabs(shift_of(a->total)) - fabs(shift_of(b->total)),
        shift_of(a->self) - shift_of(b->self),
        a->self.weights[FW_AFTER] - b->self.weights[FW_AFTER],
    };
    for (size_t i = 0; i < G_N_ELEMENTS(leads); i++)
        if (leads[i] != 0)
            return leads[i] > 0 ? -1 : 1;
    return fw_frame_compare(a->frame, b->frame);
}

static GArray *rank_rows(const fw_ledger *ledger)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(row));
    for (fw_frame_id id = 1; id < ledger->frames; id++) {
        const fw_frame *frame = fw_profile_frame(ledger->selection->profile, id);
        const double *self = fw_ledger_self(ledger, id);
        const double *total = fw_ledger_total(ledger, id);
        /* A thread is no function, but its own weight has to be listed for the rows to add up. */
        if (!fw_ledger_reaches(ledger, frame->kind == FW_KIND_THREAD ? self : total, 0))
            continue;
        row r = {id, frame, fw_measure(&ledger->yardstick, self),
                 fw_measure(&ledger->yardstick, total)};
        g_array_append_val(rows, r);
    }
    g_array_sort(rows, compare_rows);
    return rows;
}

static bool is_noise(fw_growth growth)
{
    return growth.ratio != 0 && fabs(growth.score) < FW_NOISE_SCORE;
}

static bool is_difference(const fw_ledger *ledger)
{
    return ledger->selection->comparison.is_difference;
}

/* NAN where there are no sides to divide. */
static double ratio_of(const fw_ledger *ledger, fw_growth growth)
{
    return is_difference(ledger) ? NAN : growth.ratio;
}

static const char *status_of(const fw_ledger *ledger, fw_growth growth)
{
    if (growth.ratio == 0)
        return "same";
    if (!is_difference(ledger) && (isinf(growth.ratio) || growth.ratio == -1))
        return growth.ratio > 0 ? "new" : "removed";
    return is_noise(growth) ? "noise" : growth.ratio > 0 ? "grew" : "shrank";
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

void fw_add_side_cells(fw_table *table, const double *self, const double *total, double ratio)
{
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        fw_table_add_number(table, self ? self[side] : NAN);
        fw_table_add_number(table, total[side]);
    }
    fw_table_add_number(table, finite_or_unknown(ratio));
}

static void add_columns(fw_table *table, fw_unit unit, bool has_sides)
{
    const fw_column columns[] = {
        {"status", NULL, .type = FW_COLUMN_WORD},
        {"self_change", NULL, .type = FW_COLUMN_VALUE},
        {"self_status", NULL, .type = FW_COLUMN_WORD},
        {NULL, has_sides ? "Self was" : "Self shrank", .type = FW_COLUMN_FIGURE},
        {NULL, has_sides ? "Self now" : "Self grew", .type = FW_COLUMN_FIGURE},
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

fw_figure fw_format_side(const fw_ledger *ledger, fw_growth growth, fw_side side)
{
    const fw_selection *selection = ledger->selection;
    const fw_comparison *c = &selection->comparison;
    double weight = growth.weights[side];
    if (selection->options->normalize)
        return fw_format_share(weight, fw_change_scaled(c, c->whole, side), 2);
    /* A mean of counts would otherwise show three decimals that mean nothing. */
    bool is_mean = c->runs[side] > 1 && weight >= 10;
    return fw_format_value(is_mean ? round(weight) : weight, selection->metric.unit);
}

static void add_figures(fw_table *table, const fw_ledger *ledger, fw_growth growth, fw_figure ratio)
{
    if (is_difference(ledger))
        ratio = fw_format_difference(ledger->selection->metric.unit, growth.weights[FW_BEFORE],
                                     growth.weights[FW_AFTER]);
    g_autofree char *change = g_strconcat(is_noise(growth) ? "~" : "", ratio.text, NULL);
    bool is_blank = growth.weights[FW_BEFORE] == 0 && growth.weights[FW_AFTER] == 0;
    fw_table_add_text(table, fw_format_side(ledger, growth, FW_BEFORE).text);
    fw_table_add_text(table, fw_format_side(ledger, growth, FW_AFTER).text);
    fw_table_add_text(table, is_blank ? "" : change);
}

static void add_row(fw_table *table, const fw_ledger *ledger, const row *r)
{
    fw_table_add_text(table, r->frame->name);
    fw_add_side_cells(table, fw_ledger_self(ledger, r->id), fw_ledger_total(ledger, r->id),
                      ratio_of(ledger, r->total));
    fw_table_add_text(table, status_of(ledger, r->total));
    fw_table_add_number(table, finite_or_unknown(ratio_of(ledger, r->self)));
    fw_table_add_text(table, status_of(ledger, r->self));
    add_figures(table, ledger, r->self, fw_format_self_change(r->self.ratio));
    add_figures(table, ledger, r->total, fw_format_change(r->total.ratio));
    fw_add_function_cells(table, ledger->selection, r->frame);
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
    json_object_set_new(report->facts, "normalized", json_boolean(selection->options->normalize));
    json_object_set_new(report->facts, "runs", pack_sides(c->runs[FW_BEFORE], c->runs[FW_AFTER]));
    if (fw_comparison_has_samples(c))
        json_object_set_new(report->facts, "samples",
                            pack_sides(c->whole.samples[FW_BEFORE], c->whole.samples[FW_AFTER]));
}

void fw_add_changes(fw_report *report, const fw_ledger *ledger)
{
    add_facts(report, ledger->selection);
    fw_table *table = fw_report_add_table(report, "functions", FW_FOR_ALL);
    fw_table_limit(table, ledger->selection->options->top, DEFAULT_ROWS);
    add_columns(table, ledger->selection->metric.unit, !is_difference(ledger));

    g_autoptr(GArray) rows = rank_rows(ledger);
    bool shows_noise = false;
    for (unsigned i = 0; i < rows->len; i++) {
        const row *r = &g_array_index(rows, row, i);
        add_row(table, ledger, r);
        shows_noise |= i < table->rows_for_people && (is_noise(r->self) || is_noise(r->total));
    }
    if (shows_noise)
        fw_report_add_remark(report, "A tilde marks a change that is within noise.");
}

bool fw_build_diff(fw_report *report, const fw_selection *selection, G_GNUC_UNUSED fw_error **error)
{
    g_autoptr(fw_ledger) ledger = fw_ledger_new(selection);
    fw_add_changes(report, ledger);
    if (ledger->yardstick.method == FW_METHOD_LIMIT && !is_difference(ledger))
        fw_report_add_remark(report, "There are no sample counts, so noise is not marked.");
    return true;
}
