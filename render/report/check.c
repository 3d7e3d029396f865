/* `check`: a verdict on growth and budgets, with its reasons. */
#include "base/error.h"
#include "judge/blame.h"
#include "judge/budget.h"
#include "report/diff.h"
#include "report/function_columns.h"

#include <math.h>

typedef struct check {
    fw_report *report;
    const fw_selection *selection;
    fw_table *failures;
    GPtrArray *faults; /* phrases for the verdict */
} check;

static fw_table *add_failures_table(fw_report *report, fw_unit unit)
{
    const fw_column columns[] = {
        {"type", NULL, .type = FW_COLUMN_WORD},
        {"reason", NULL, .type = FW_COLUMN_WORD},
    };
    fw_table *table = fw_report_add_table(report, "failures", FW_FOR_JSON | FW_FOR_CSV);
    fw_add_name_column(table);
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
    fw_add_side_columns(table, unit);
    fw_add_function_columns(table, NULL);
    return table;
}

/* What a finding rests on. Only a function has `frame` and `self`. */
typedef struct figures {
    const fw_frame *frame;
    const double *self, *total;
    double ratio;
} figures;

static void add_finding(const check *c, fw_finding finding, figures f)
{
    fw_report_add_finding(c->report, finding);
    if (finding.outcome != FW_OUTCOME_FAILED)
        return;
    static const fw_frame no_frame = {.name = "", .file = "", .module = ""};
    fw_table_add_text(c->failures, finding.name);
    fw_table_add_text(c->failures, fw_topic_name(finding.topic));
    fw_table_add_text(c->failures, finding.reason);
    fw_add_side_cells(c->failures, f.self, f.total, f.ratio);
    fw_add_function_cells(c->failures, c->selection, f.frame ? f.frame : &no_frame);
}

static char *describe_percent(double ratio)
{
    return g_strconcat(fw_format_count(100 * ratio).text, "%", NULL);
}

/* Rounded as usual, growth that is close to the limit could seem to be on its other side. */
static fw_figure format_ratio(const fw_rules *rules, double ratio)
{
    if (ratio <= 0 || ratio == rules->max_increase || fabs(ratio - rules->max_increase) > 0.005)
        return fw_format_change(ratio);
    fw_figure figure = {"+"};
    g_strlcat(figure.text, fw_format_share(ratio, 1, 2).text, sizeof figure.text);
    return figure;
}

/* "grew from 1,000 to 2,000 samples (+100%), past the limit of 10%" */
static char *describe_growth(const fw_rules *rules, fw_growth growth)
{
    const fw_selection *selection = rules->ledger->selection;
    const char *label = selection->options->normalize ? "of the total" : selection->metric.label;
    fw_figure before = fw_format_side(rules->ledger, growth, FW_BEFORE);
    g_autofree char *after = g_strconcat(fw_format_side(rules->ledger, growth, FW_AFTER).text,
                                         *label ? " " : "", label, NULL);
    g_autofree char *limit = describe_percent(rules->max_increase);
    bool is_past = fw_is_past_limit(rules, growth);
    const char *doubt =
        is_past && !fw_is_beyond_noise(rules, growth.score) ? " but within noise" : "";
    if (isinf(growth.ratio))
        return g_strdup_printf("is new, with %s%s", after, doubt);
    return g_strdup_printf("%s from %s to %s (%s), %s the limit of %s%s",
                           growth.ratio > 0 ? "grew" : "went", before.text, after,
                           format_ratio(rules, growth.ratio).text, is_past ? "past" : "within",
                           limit, doubt);
}

static void judge_functions(const check *c, const fw_rules *rules)
{
    const fw_ledger *ledger = rules->ledger;
    bool has_more = false;
    g_autoptr(GArray) culprits = fw_blame(rules, &has_more);
    for (unsigned i = 0; i < culprits->len; i++) {
        fw_frame_id id = g_array_index(culprits, fw_culprit, i).function;
        const fw_frame *frame = fw_profile_frame(c->selection->profile, id);
        fw_growth growth = fw_measure(&ledger->yardstick, fw_ledger_total(ledger, id));
        g_autofree char *reason = describe_growth(rules, growth);
        g_autofree char *location = fw_frame_short_location(frame);
        add_finding(
            c, (fw_finding){FW_TOPIC_FUNCTION, FW_OUTCOME_FAILED, frame->name, location, reason},
            (figures){frame, fw_ledger_self(ledger, id), fw_ledger_total(ledger, id),
                      growth.ratio});
    }
    if (culprits->len > 0)
        g_ptr_array_add(c->faults,
                        g_strdup_printf("%s%u function%s grew", has_more ? "more than " : "",
                                        culprits->len, culprits->len > 1 ? "s" : ""));
}

static void judge_total(const check *c, const fw_rules *rules)
{
    const fw_ledger *ledger = rules->ledger;
    fw_growth growth = fw_measure(&ledger->yardstick, ledger->whole);
    g_autofree char *reason = rules->judges_total
                                  ? describe_growth(rules, growth)
                                  : g_strdup("is not judged, since --normalize compares shares");
    fw_outcome outcome = !rules->judges_total    ? FW_OUTCOME_SKIPPED
                         : fw_total_fails(rules) ? FW_OUTCOME_FAILED
                                                 : FW_OUTCOME_PASSED;
    add_finding(c, (fw_finding){FW_TOPIC_TOTAL, outcome, "total", "", reason},
                (figures){.total = ledger->whole, .ratio = growth.ratio});
    if (outcome == FW_OUTCOME_FAILED)
        g_ptr_array_add(c->faults, g_strdup("the total grew"));
}

static void set_method(fw_report *report, const char *name, const char *sentences)
{
    report->method = g_strdup(sentences);
    json_object_set_new(report->facts, "method", json_string(name));
    json_object_set_new(report->facts, "method_note", json_string(sentences));
}

static void describe_method(fw_report *report, const fw_rules *rules)
{
    static const struct {
        const char *name, *sentence;
    } methods[] = {
        [FW_METHOD_LIMIT] = {"limit", "With one run a side and no sample counts, noise cannot be "
                                      "judged: the limit alone decides."},
        [FW_METHOD_SAMPLES] = {"samples", "Noise was judged from sample counts, which say nothing "
                                          "about a noisy machine."},
        [FW_METHOD_RUNS] = {"runs", "Noise was judged from the spread between runs."},
    };
    fw_method method = rules->ledger->yardstick.method;
    g_autofree char *share = describe_percent(rules->min_share);
    g_autofree char *sentences =
        g_strdup_printf("Tested %s function%s with at least %s of the total. %s",
                        fw_format_count((double)rules->functions).text,
                        rules->functions == 1 ? "" : "s", share, methods[method].sentence);
    set_method(report, methods[method].name, sentences);
    fw_report_add_fact(report, "max_increase", rules->max_increase);
    fw_report_add_fact(report, "min_share", rules->min_share);
    fw_report_add_fact(report, "tested", (double)rules->functions);
}

static void judge_growth(const check *c)
{
    g_autoptr(fw_ledger) ledger = fw_ledger_new(c->selection);
    fw_rules rules = fw_rules_of(ledger);
    judge_functions(c, &rules);
    judge_total(c, &rules);
    describe_method(c->report, &rules);
    fw_add_changes(c->report, ledger);
}

/* "takes 250 ms (12.50%), over its budget of 200 ms" */
static char *describe_budget(const fw_metric *metric, const fw_budget *budget)
{
    g_autofree char *spent = fw_metric_describe(metric, budget->spent);
    g_autofree char *limit = budget->given.is_percent ? describe_percent(budget->given.amount / 100)
                                                      : fw_metric_describe(metric, budget->limit);
    if (!budget->has_match)
        return g_strdup_printf("matches no function, and so is within its budget of %s", limit);
    return g_strdup_printf("takes %s (%s), %s its budget of %s", spent,
                           fw_format_share(budget->spent, budget->whole, 2).text,
                           budget->is_exceeded ? "over" : "within", limit);
}

static bool judge_budgets(const check *c, fw_error **error)
{
    const fw_column columns[] = {
        {"name", NULL, .type = FW_COLUMN_WORD},
        {"total", NULL, .type = FW_COLUMN_VALUE},
        {"limit", NULL, .type = FW_COLUMN_VALUE},
        {"status", NULL, .type = FW_COLUMN_WORD},
    };
    fw_table *table = fw_report_add_table(c->report, "budgets", FW_FOR_JSON | FW_FOR_CSV);
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));

    unsigned exceeded = 0;
    for (const fw_pattern *p = c->selection->options->budgets; p; p = p->next) {
        fw_budget budget;
        if (!fw_budget_weigh(&budget, c->selection, p, error))
            return false;
        const char *name = g_regex_get_pattern(p->regex);
        g_autofree char *reason = describe_budget(&c->selection->metric, &budget);
        fw_outcome outcome = budget.is_exceeded ? FW_OUTCOME_FAILED : FW_OUTCOME_PASSED;
        add_finding(c, (fw_finding){FW_TOPIC_BUDGET, outcome, name, p->text, reason},
                    (figures){.total = (const double[]){NAN, budget.spent}, .ratio = NAN});
        fw_table_add_text(table, name);
        fw_table_add_number(table, budget.spent);
        fw_table_add_number(table, budget.limit);
        fw_table_add_text(table, budget.is_exceeded ? "failed" : "passed");
        exceeded += budget.is_exceeded;
    }
    if (exceeded > 0)
        g_ptr_array_add(c->faults, g_strdup_printf("%u %s exceeded", exceeded,
                                                   exceeded > 1 ? "budgets are" : "budget is"));
    return true;
}

/* The limit on growth is a ratio, for which a file of differences has no base. */
static bool judges_growth(const fw_selection *selection)
{
    return selection->is_diff && !selection->comparison.is_difference;
}

static char *word_verdict(const check *c)
{
    const char *const *faults = (const char *const *)c->faults->pdata;
    if (c->faults->len == 0 && !judges_growth(c->selection))
        return g_strdup("Passed: every budget is met.");
    if (c->faults->len == 0)
        return g_strconcat("Passed: no regression found",
                           c->selection->options->budgets ? ", and every budget is met." : ".",
                           NULL);
    GString *verdict = g_string_new("Failed: ");
    for (unsigned i = 0; i < c->faults->len; i++)
        g_string_append_printf(verdict, "%s%s",
                               i == 0                   ? ""
                               : i + 1 < c->faults->len ? ", "
                                                        : " and ",
                               faults[i]);
    return g_string_free(g_string_append_c(verdict, '.'), FALSE);
}

/* CSV has no place for facts, so there the verdict is a row. */
static void give_verdict(const check *c)
{
    fw_report *report = c->report;
    report->has_failed = c->faults->len > 0;
    report->verdict = word_verdict(c);
    json_object_set_new(report->facts, "passed", json_boolean(!report->has_failed));

    const fw_column columns[] = {
        {"status", NULL, .type = FW_COLUMN_WORD},
        {"reason", NULL, .type = FW_COLUMN_WORD},
    };
    g_autofree char *reason = g_strconcat(report->verdict, " ", report->method, NULL);
    fw_table *table = fw_report_add_table(report, "verdict", FW_FOR_CSV);
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
    fw_table_add_text(table, report->has_failed ? "failed" : "passed");
    fw_table_add_text(table, reason);
}

bool fw_build_check(fw_report *report, const fw_selection *selection, fw_error **error)
{
    if (!selection->is_diff && !selection->options->budgets)
        return fw_fail(error, FW_ERROR_USAGE,
                       "there is nothing to check; give BEFORE and AFTER, or a --budget");
    if (!judges_growth(selection) && !selection->options->budgets)
        return fw_fail(error, FW_ERROR_INPUT,
                       "the file holds only differences, so growth has no base to be judged "
                       "against; give BEFORE and AFTER, or a --budget for what grew");

    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    check c = {report, selection, add_failures_table(report, selection->metric.unit), faults};
    if (judges_growth(selection))
        judge_growth(&c);
    else
        set_method(report, "budgets", "With one profile, only budgets are judged.");
    if (!judge_budgets(&c, error))
        return false;
    give_verdict(&c);
    return true;
}
