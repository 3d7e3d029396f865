/* `check`: a verdict on growth and budgets, with its reasons. */
#include "base/error.h"
#include "judge/blame.h"
#include "report/diff.h"
#include "report/function_columns.h"
#include "report/reasons.h"

#include <math.h>

typedef struct check {
    fw_report *report;
    const fw_selection *selection;
    fw_table *failures;
    GPtrArray *faults; /* phrases for the verdict */
    double doubt;      /* the share of the total that could hide, if that is past the limit */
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
    const fw_change *self;
    fw_change total;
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
    fw_add_side_cells(c->failures, &c->selection->comparison, f.self, f.total);
    fw_add_function_cells(c->failures, c->selection, f.frame ? f.frame : &no_frame);
}

static fw_finding with_sides(fw_finding finding, const fw_judgement *judgement, fw_ruling ruling)
{
    for (fw_side side = FW_BEFORE; side < FW_SIDES; side++) {
        finding.weights[side] = ruling.growth.weights[side];
        finding.sides[side] = fw_format_weight(judgement, ruling.growth, side);
    }
    return finding;
}

static void judge_functions(const check *c, const fw_judgement *judgement,
                            const fw_amounts *amounts)
{
    bool has_more = false;
    g_autoptr(GArray) culprits = fw_blame(judgement, &has_more);
    for (unsigned i = 0; i < culprits->len; i++) {
        fw_culprit culprit = g_array_index(culprits, fw_culprit, i);
        fw_frame_id id = culprit.function;
        const fw_frame *frame = fw_profile_frame(c->selection->profile, id);
        fw_ruling ruling = (culprit.is_self ? fw_rule_on_self : fw_rule_on_total)(judgement, id);
        g_autofree char *reason = fw_describe_ruling(judgement, ruling, culprit.is_self);
        g_autofree char *location = fw_frame_short_location(frame);
        fw_finding finding = {
            FW_TOPIC_FUNCTION,    FW_OUTCOME_FAILED,    frame->name,   location, reason,
            fw_frame_file(frame), fw_frame_line(frame), .function = id};
        add_finding(c, with_sides(finding, judgement, ruling),
                    (figures){frame, &amounts->selves[id], amounts->totals[id]});
    }
    if (culprits->len > 0)
        g_ptr_array_add(c->faults,
                        g_strdup_printf("%s%u function%s grew", has_more ? "more than " : "",
                                        culprits->len, culprits->len > 1 ? "s" : ""));
}

/* Only a check that found no growth can be in doubt. */
static void weigh_doubt(check *c, const fw_judgement *judgement)
{
    fw_power power = fw_power_of(judgement);
    if (!isnan(power.could_hide))
        fw_report_add_fact(c->report, "could_hide", power.could_hide);
    if (power.is_conclusive)
        return;
    c->doubt = power.could_hide;
    if (!isnan(power.runs))
        fw_report_add_fact(c->report, "runs_needed", power.runs);
    if (!isnan(power.samples))
        fw_report_add_fact(c->report, "samples_needed", power.samples);
    g_autofree char *reason = fw_describe_power(judgement, &power);
    fw_report_add_finding(
        c->report, (fw_finding){FW_TOPIC_NOISE, FW_OUTCOME_SKIPPED, "noise", "", .reason = reason});
}

static void judge_total(const check *c, const fw_judgement *judgement, fw_ruling ruling)
{
    g_autofree char *reason = judgement->judges_total
                                  ? fw_describe_ruling(judgement, ruling, false)
                                  : g_strdup("is not judged, since --normalize compares shares");
    fw_outcome outcome = ruling.fails                               ? FW_OUTCOME_FAILED
                         : !judgement->judges_total || c->doubt > 0 ? FW_OUTCOME_SKIPPED
                                                                    : FW_OUTCOME_PASSED;
    fw_finding finding = {FW_TOPIC_TOTAL, outcome, "total", "", .reason = reason};
    add_finding(c, with_sides(finding, judgement, ruling),
                (figures){.total = c->selection->comparison.whole});
    if (ruling.fails)
        g_ptr_array_add(c->faults, g_strdup("the total grew"));
}

/* Takes `sentences`. */
static void set_method(fw_report *report, const char *name, char *sentences)
{
    report->method = fw_pool_take(report->pool, sentences);
    json_object_set_new(report->facts, "method", json_string(name));
    json_object_set_new(report->facts, "method_note", json_string(sentences));
}

static void judge_growth(check *c, bool exceeds_budgets)
{
    const fw_judgement *judgement = c->report->judgement;
    g_auto(fw_amounts) amounts = fw_amounts_new(judgement->ledger);
    fw_ruling total = fw_rule_on_total(judgement, FW_ROOT_FRAME);
    judge_functions(c, judgement, &amounts);
    if (c->faults->len == 0 && !total.fails && !exceeds_budgets)
        weigh_doubt(c, judgement);
    judge_total(c, judgement, total);

    set_method(c->report, fw_method_name(judgement->noise.method), fw_describe_method(judgement));
    fw_report_add_fact(c->report, "max_increase", judgement->max_increase);
    fw_report_add_fact(c->report, "min_share", judgement->min_share);
    fw_report_add_fact(c->report, "tested", (double)judgement->functions);
    fw_add_changes(c->report, judgement, &amounts);
}

static unsigned count_exceeded(const GArray *budgets)
{
    unsigned exceeded = 0;
    for (unsigned i = 0; i < budgets->len; i++)
        exceeded += g_array_index(budgets, fw_budget, i).is_exceeded;
    return exceeded;
}

static void judge_budgets(const check *c, const GArray *budgets)
{
    const fw_column columns[] = {
        {"name", NULL, .type = FW_COLUMN_WORD},
        {"total", NULL, .type = FW_COLUMN_VALUE},
        {"limit", NULL, .type = FW_COLUMN_VALUE},
        {"status", NULL, .type = FW_COLUMN_WORD},
    };
    fw_table *table = fw_report_add_table(c->report, "budgets", FW_FOR_JSON | FW_FOR_CSV);
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));

    const fw_pattern *p = c->report->settings->judge.budgets;
    for (unsigned i = 0; i < budgets->len; i++, p = p->next) {
        fw_budget budget = g_array_index(budgets, fw_budget, i);
        const char *name = g_regex_get_pattern(p->regex);
        g_autofree char *reason = fw_describe_budget(&c->selection->metric, &budget);
        fw_outcome outcome = budget.is_exceeded ? FW_OUTCOME_FAILED : FW_OUTCOME_PASSED;
        add_finding(c, (fw_finding){FW_TOPIC_BUDGET, outcome, name, p->text, .reason = reason},
                    (figures){.total.weights = {NAN, budget.spent}});
        fw_table_add_text(table, name);
        fw_table_add_number(table, budget.spent);
        fw_table_add_number(table, budget.limit);
        fw_table_add_text(table, budget.is_exceeded ? "failed" : "passed");
    }
    unsigned exceeded = count_exceeded(budgets);
    if (exceeded > 0)
        g_ptr_array_add(c->faults, g_strdup_printf("%u %s exceeded", exceeded,
                                                   exceeded > 1 ? "budgets are" : "budget is"));
}

/* The limit on growth is a ratio, for which a file of differences has no base. */
static bool judges_growth(const fw_selection *selection)
{
    return selection->is_diff && !selection->comparison.is_difference;
}

static char *word_verdict(const check *c)
{
    g_autofree char *faults = fw_join_phrases(c->faults);
    if (*faults)
        return g_strconcat("Failed: ", faults, ".", NULL);
    if (c->doubt > 0)
        return g_strdup_printf("Inconclusive: a regression of %s%% of the total is not ruled out.",
                               fw_format_count(ceil(100 * c->doubt)).text);
    if (!judges_growth(c->selection))
        return g_strdup("Passed: every budget is met.");
    return g_strconcat("Passed: no regression found",
                       c->report->settings->judge.budgets ? ", and every budget is met." : ".",
                       NULL);
}

/* CSV has no place for facts, so there the verdict is a row. */
static void give_verdict(const check *c)
{
    static const struct {
        const char *name, *status;
    } words[] = {
        [FW_VERDICT_PASS] = {"pass", "passed"},
        [FW_VERDICT_FAIL] = {"fail", "failed"},
        [FW_VERDICT_INCONCLUSIVE] = {"inconclusive", "inconclusive"},
    };
    fw_report *report = c->report;
    report->result = c->faults->len > 0 ? FW_VERDICT_FAIL
                     : c->doubt > 0     ? FW_VERDICT_INCONCLUSIVE
                                        : FW_VERDICT_PASS;
    report->verdict = fw_pool_take(report->pool, word_verdict(c));
    json_object_set_new(report->facts, "passed", json_boolean(fw_report_has_passed(report)));
    json_object_set_new(report->facts, "verdict", json_string(words[report->result].name));

    const fw_column columns[] = {
        {"status", NULL, .type = FW_COLUMN_WORD},
        {"reason", NULL, .type = FW_COLUMN_WORD},
    };
    g_autofree char *reason = g_strconcat(report->verdict, " ", report->method, NULL);
    fw_table *table = fw_report_add_table(report, "verdict", FW_FOR_CSV);
    fw_table_add_columns(table, columns, G_N_ELEMENTS(columns));
    fw_table_add_text(table, words[report->result].status);
    fw_table_add_text(table, reason);
}

bool fw_build_check(fw_report *report, const fw_selection *selection, fw_error **error)
{
    if (!selection->is_diff && !report->settings->judge.budgets)
        return fw_fail(error, FW_ERROR_USAGE,
                       "there is nothing to check; give BEFORE and AFTER, or a --budget");
    if (!judges_growth(selection) && !report->settings->judge.budgets)
        return fw_fail(error, FW_ERROR_INPUT,
                       "the file holds only differences, so growth has no base to be judged "
                       "against; give BEFORE and AFTER, or a --budget for what grew");

    g_autoptr(GArray) budgets = fw_weigh_budgets(selection, report->settings->judge.budgets, error);
    if (!budgets)
        return false;
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    check c = {report, selection, add_failures_table(report, selection->metric.unit), faults, 0};
    if (!judges_growth(selection))
        set_method(report, "budgets", g_strdup("With one profile, only budgets are judged."));
    else
        judge_growth(&c, count_exceeded(budgets) > 0);
    judge_budgets(&c, budgets);
    give_verdict(&c);
    return true;
}
