/* How often a check is right, on profiles that are drawn at random from a known program. */
#include "simulated.h"

#include <jansson.h>

enum {
    MOST_RUNS = 5
};

static bool names_target_first(const fw_report *report)
{
    g_autoptr(GString) text = g_string_new(NULL);
    assert_true(fw_report_write(report, FW_OUTPUT_JSON, append_to_string, text, NULL));
    json_auto_t *document = json_loads(text->str, 0, NULL);
    const json_t *first = json_array_get(json_object_get(document, "failures"), 0);
    return g_str_equal(json_string_value(json_object_get(first, "name")), "target");
}

typedef struct score {
    int failed, named, inconclusive; /* in percent, rounded against us */
} score;

static fw_profile *record_diff(const program *p, machine m, size_t runs, double target_factor)
{
    fw_profile *sides[FW_SIDES][MOST_RUNS];
    for (size_t run = 0; run < runs; run++) {
        sides[FW_BEFORE][run] = record(p, m, 1);
        sides[FW_AFTER][run] = record(p, m, target_factor);
    }
    fw_profile *diff = fw_profile_diff_runs((const fw_profile **)sides[FW_BEFORE], runs,
                                            (const fw_profile **)sides[FW_AFTER], runs, NULL, NULL);
    for (size_t run = 0; run < runs; run++) {
        fw_profile_free(sides[FW_BEFORE][run]);
        fw_profile_free(sides[FW_AFTER][run]);
    }
    return diff;
}

static score run_trials(const program *p, machine m, size_t runs, double target_factor, int trials)
{
    g_autoptr(fw_options) options = options_of("top=1", NULL);
    score s = {0};
    for (int trial = 0; trial < trials; trial++) {
        g_autoptr(fw_profile) diff = record_diff(p, m, runs, target_factor);
        fw_report *report = fw_report_new(diff, FW_REPORT_CHECK, options, NULL);
        assert_non_null(report);
        s.inconclusive += fw_report_get_verdict(report) == FW_VERDICT_INCONCLUSIVE;
        s.failed += !fw_report_has_passed(report);
        s.named += !fw_report_has_passed(report) && names_target_first(report);
        fw_report_free(report);
    }
    print_message("%zu a side, target times %g, %d trials: %d failed, %d named it first, %d "
                  "inconclusive\n",
                  runs, target_factor, trials, s.failed, s.named, s.inconclusive);
    return (score){(100 * s.failed + trials - 1) / trials, 100 * s.named / trials,
                   (100 * s.inconclusive + trials - 1) / trials};
}

static const part leaf[] = {{"", 1}};
static const part with_callees[] = {
    {"", 0.1}, {";parse", 0.3}, {";parse;lex", 0.25}, {";emit", 0.25}, {";helper0", 0.1},
};

static const machine quiet = {COUNTS, .samples = 10000};

TEST(equal_profiles_seldom_fail_and_are_a_plain_pass)
{
    g_auto(program) p = program_with(with_callees, G_N_ELEMENTS(with_callees));
    score s = run_trials(&p, quiet, 1, 1, 500);
    assert_in_range(s.failed, 0, 1);
    assert_in_range(s.inconclusive, 0, 1);
}

TEST(a_leaf_that_grows_by_half_is_named_before_its_callers)
{
    g_auto(program) p = program_with(leaf, G_N_ELEMENTS(leaf));
    assert_in_range(run_trials(&p, quiet, 1, 1.5, 200).named, 95, 100);
}

TEST(a_function_that_is_called_half_as_often_again_is_named_before_its_callees)
{
    g_auto(program) p = program_with(with_callees, G_N_ELEMENTS(with_callees));
    assert_in_range(run_trials(&p, quiet, 1, 1.5, 200).named, 90, 100);
}

/* At three times its weight, `target` gains a tenth of the total. */
static void assert_meets_targets(machine m)
{
    static const struct {
        size_t runs;
        int trials, most_alarms, fewest_found;
    } targets[] = {{1, 200, 5, 60}, {3, 100, 2, 85}, {MOST_RUNS, 100, 2, 95}};
    g_auto(program) p = program_with(with_callees, G_N_ELEMENTS(with_callees));
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        score same = run_trials(&p, m, targets[i].runs, 1, targets[i].trials);
        score slower = run_trials(&p, m, targets[i].runs, 3, targets[i].trials / 2);
        assert_in_range(same.failed, 0, targets[i].most_alarms);
        assert_in_range(slower.named, targets[i].fewest_found, 100);
    }
}

TEST(a_machine_whose_speed_drifts)
{
    assert_meets_targets((machine){COUNTS, .samples = 2000, .drift = 0.15, .wander = 0.05});
}

TEST(stalls_that_v8_bills_to_one_function)
{
    assert_meets_targets((machine){V8, 2000, .drift = 0.15, .wander = 0.05, .stalls = 0.01});
}

TEST(uneven_periods_that_pass_for_samples)
{
    assert_meets_targets((machine){PERIODS, .samples = 2000, .drift = 0.15, .wander = 0.05});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_profiles_seldom_fail_and_are_a_plain_pass),
        cmocka_unit_test(a_leaf_that_grows_by_half_is_named_before_its_callers),
        cmocka_unit_test(a_function_that_is_called_half_as_often_again_is_named_before_its_callees),
        cmocka_unit_test(a_machine_whose_speed_drifts),
        cmocka_unit_test(stalls_that_v8_bills_to_one_function),
        cmocka_unit_test(uneven_periods_that_pass_for_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
