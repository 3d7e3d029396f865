/* How often a check is right, on profiles that are drawn at random from a known program. */
#include "support.h"

#include <jansson.h>
#include <math.h>

enum {
    SEED = 20240229,
    FUNCTIONS = 600,
    HELPERS = 12, /* leaves that are called from all over */
    SAMPLES = 10000,
    EQUAL_TRIALS = 1000,
    GROWN_TRIALS = 300,
};

#define TARGET_SHARE 0.05

typedef struct program {
    GRand *random;
    GPtrArray *stacks;
    GArray *weights;     /* double, one for each stack */
    unsigned own_stacks; /* those of `target`, which come last */
} program;

static void add_stack(program *p, char *stack, double weight)
{
    g_ptr_array_add(p->stacks, stack);
    g_array_append_val(p->weights, weight);
}

static const char *any_stack(const program *p, unsigned from, unsigned to)
{
    return g_ptr_array_index(p->stacks, g_rand_int_range(p->random, (int)from, (int)to));
}

/* A random tree in which, as in real programs, a few stacks are heavy and most are light. */
static void add_ordinary_code(program *p)
{
    add_stack(p, g_strdup("main"), 1);
    for (unsigned i = 1; i < FUNCTIONS; i++)
        add_stack(p, g_strdup_printf("%s;f%u", any_stack(p, i / 8, i), i),
                  1 / pow(g_rand_double_range(p->random, 0.003, 1), 0.9));
    for (unsigned i = 0; i < FUNCTIONS / 2; i++)
        add_stack(p, g_strdup_printf("%s;helper%u", any_stack(p, 0, FUNCTIONS), i % HELPERS),
                  g_rand_double_range(p->random, 0, 8));
}

typedef struct part {
    const char *callees;
    double share;
} part;

/* `target` sits under a light branch and a thin wrapper, which grow nearly as much as it does. */
static program program_with(const part *parts, unsigned count)
{
    program p = {g_rand_new_with_seed(SEED), g_ptr_array_new_with_free_func(g_free),
                 g_array_new(FALSE, FALSE, sizeof(double)), count};
    add_ordinary_code(&p);
    g_autofree char *wrapper = g_strconcat(any_stack(&p, 20, 40), ";wrapper", NULL);
    add_stack(&p, g_strdup(wrapper), 10);

    double others = 0;
    for (unsigned i = 0; i < p.weights->len; i++)
        others += g_array_index(p.weights, double, i);
    for (unsigned i = 0; i < count; i++)
        add_stack(&p, g_strconcat(wrapper, ";target", parts[i].callees, NULL),
                  parts[i].share * others * TARGET_SHARE / (1 - TARGET_SHARE));
    return p;
}

static void program_clear(program *p)
{
    g_rand_free(p->random);
    g_ptr_array_unref(p->stacks);
    g_array_unref(p->weights);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(program, program_clear)

static unsigned find_stack(const double *ends, unsigned count, double point)
{
    unsigned low = 0;
    for (unsigned high = count - 1; low < high;) {
        unsigned middle = (low + high) / 2;
        if (ends[middle] <= point)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static fw_profile *record(const program *p, double target_factor)
{
    unsigned count = p->stacks->len;
    g_autofree double *ends = g_new(double, count);
    double sum = 0;
    for (unsigned i = 0; i < count; i++)
        ends[i] = sum +=
            g_array_index(p->weights, double, i) * (i + p->own_stacks >= count ? target_factor : 1);

    g_autofree unsigned *hits = g_new0(unsigned, count);
    for (int i = 0; i < SAMPLES; i++)
        hits[find_stack(ends, count, sum * g_rand_double(p->random))]++;

    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++)
        if (hits[i] > 0)
            g_string_append_printf(text, "%s %u\n", (char *)g_ptr_array_index(p->stacks, i),
                                   hits[i]);
    return profile_of(text->str);
}

static bool names_target_first(const fw_report *report)
{
    g_autoptr(GString) text = g_string_new(NULL);
    assert_true(fw_report_write(report, FW_OUTPUT_JSON, append_to_string, text, NULL));
    json_auto_t *document = json_loads(text->str, 0, NULL);
    const json_t *first = json_array_get(json_object_get(document, "failures"), 0);
    return g_str_equal(json_string_value(json_object_get(first, "name")), "target");
}

typedef struct score {
    int failed, named;
} score;

static score run_trials(const program *p, double target_factor, int trials)
{
    g_autoptr(fw_options) options = options_of("top=1", NULL);
    score s = {0};
    for (int trial = 0; trial < trials; trial++) {
        g_autoptr(fw_profile) before = record(p, 1);
        g_autoptr(fw_profile) after = record(p, target_factor);
        g_autoptr(fw_profile) diff = fw_profile_diff(before, after, options, NULL);
        fw_report *report = fw_report_new(diff, FW_REPORT_CHECK, options, NULL);
        assert_non_null(report);
        if (!fw_report_has_passed(report)) {
            s.failed++;
            s.named += names_target_first(report);
        }
        fw_report_free(report);
    }
    print_message("%d trials: %d failed, %d named the target first\n", trials, s.failed, s.named);
    return s;
}

static const part leaf[] = {{"", 1}};
static const part with_callees[] = {
    {"", 0.1}, {";parse", 0.3}, {";parse;lex", 0.25}, {";emit", 0.25}, {";helper0", 0.1},
};

TEST(equal_profiles_fail_at_most_once_in_a_hundred)
{
    g_auto(program) p = program_with(with_callees, G_N_ELEMENTS(with_callees));
    assert_in_range(run_trials(&p, 1, EQUAL_TRIALS).failed, 0, EQUAL_TRIALS / 100);
}

TEST(a_leaf_that_grows_by_half_is_named_before_its_callers)
{
    g_auto(program) p = program_with(leaf, G_N_ELEMENTS(leaf));
    assert_in_range(run_trials(&p, 1.5, GROWN_TRIALS).named, GROWN_TRIALS * 95 / 100, GROWN_TRIALS);
}

TEST(a_function_that_is_called_half_as_often_again_is_named_before_its_callees)
{
    g_auto(program) p = program_with(with_callees, G_N_ELEMENTS(with_callees));
    assert_in_range(run_trials(&p, 1.5, GROWN_TRIALS).named, GROWN_TRIALS * 95 / 100, GROWN_TRIALS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_profiles_fail_at_most_once_in_a_hundred),
        cmocka_unit_test(a_leaf_that_grows_by_half_is_named_before_its_callers),
        cmocka_unit_test(a_function_that_is_called_half_as_often_again_is_named_before_its_callees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
