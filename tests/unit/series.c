/* Joining more than the two series of a diff. */
#include "support.h"

#include "model/series.h"

TEST(each_series_has_its_mean_and_leads_to_the_one_before)
{
    g_autoptr(fw_profile) first = profile_of("main;a 10\n");
    g_autoptr(fw_profile) second = profile_of("main;a 20\n");
    g_autoptr(fw_profile) second_again = profile_of("main;a 30\nmain;b 10\n");
    g_autoptr(fw_profile) third = profile_of("main;c 70\n");
    const fw_profile *runs[] = {first, second, second_again, third};
    const fw_series_input inputs[] = {{runs, 1}, {runs + 1, 2}, {runs + 3, 1}};
    g_autoptr(fw_profile) joined = fw_join_series(inputs, 3, &(fw_merge_settings){0}, NULL);

    const double means[] = {70, 30, 10};
    const int run_counts[] = {1, 2, 1};
    int column = 0;
    for (size_t age = 0; age < G_N_ELEMENTS(means); age++) {
        assert_float_equal(fw_tree_total(&joined->tree, column), means[age], 0);
        assert_int_equal(fw_profile_metric(joined, column)->runs, run_counts[age]);
        column = fw_profile_metric(joined, column)->companions[FW_COMPANION_BEFORE];
    }
    assert_int_equal(column, FW_NO_METRIC);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_series_has_its_mean_and_leads_to_the_one_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
